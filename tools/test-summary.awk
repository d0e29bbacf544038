# Reads ctest's LastTest.log and then its console output. Names each test that did not pass, with
# the last thing that a skipped one said, and counts them.

FILENAME ~ /LastTest/ {
    if ($2 == "Test:") {
        name = $3
    } else if ($0 == "<end of output>") {
        reason[name] = last
    } else if (NF > 0) {
        last = $0
    }
    next
}

/^ *[0-9]+\/[0-9]+ +Test +#[0-9]+: / {
    if (/ Passed +[0-9.]+ sec$/) {
        passed++
    } else if (/\*\*\*Skipped/) {
        skipped++
        sub(/^[Ss]kipped: /, "", reason[$4])
        skips = skips "Skipped " $4 ": " reason[$4] "\n"
    } else {
        failed++
        failures = failures "Failed " $4 "\n"
    }
}

END {
    printf "\n%s%s%d passed, %d failed, %d skipped\n", skips, failures, passed, failed, skipped
}
