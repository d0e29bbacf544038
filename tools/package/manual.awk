# Makes a manual page from two files: a program's --help, and the rest of the page in roff.
# The variables `name` and `version` must be set.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

BEGIN {
    printf ".TH %s 1 \"\" \"arclander %s\" \"User Commands\"\n", toupper(name), version
}

NR != FNR {
    print
    next
}

NR == 1 {
    sub(/^Usage: [^ ]* /, "")
    synopsis = $0
    next
}

NR == 2 {
    sub(/\.$/, "")
    printf ".SH NAME\n%s \\- %s%s\n", name, tolower(substr($0, 1, 1)), substr($0, 2)
    printf ".SH SYNOPSIS\n.B %s\n%s\n.SH DESCRIPTION\n", name, roff(synopsis)
    next
}

NF == 0 {
    gap = 1
    next
}

# A heading.
gap && /^[A-Z].*:$/ {
    if (!in_options++) {
        print ".SH OPTIONS"
    }
    sub(/:$/, "")
    print ".SS " $0
    gap = 0
    next
}

# An option or a command, its operands in capitals, and what it does.
match($0, /^  [-a-z0-9]+( +[A-Z[][]A-Z:,.[]*)* +/) {
    help = substr($0, RLENGTH + 1)
    $0 = substr($0, 1, RLENGTH)
    term = $1
    $1 = ""
    printf ".TP\n\\fB%s\\fI%s\\fR\n%s\n", roff(term), roff($0), roff(help)
    gap = 0
    next
}

{
    sub(/^ +/, "")
    print (gap && NR > 4 ? ".PP\n" : "") roff($0)
    gap = 0
}
