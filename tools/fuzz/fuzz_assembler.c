/* Assembly source, which includes itself under any name that ends in "self". */
#include <string.h>

#include "assembler/assembler.h"
#include "base/text.h"
#include "fuzz.h"

static bool read_self(void *source, const char *path, Buffer *contents, ArcError *error)
{
    const Buffer *text = source;
    FUZZ_CHECK(*path && !strchr("./", *path) && !strstr(path, "/.") && !strpbrk(path, ":\\"));
    bool is_self = text_ends_with(path, "self");
    buffer_append(contents, text->bytes, is_self ? text->size : 0);
    return is_self || arc_fail(error, "no such file");
}

static void check_pieces(const Assembly *assembly)
{
    uint32_t end = assembly->load;
    FUZZ_CHECK(assembly->size > 0 && assembly->size <= 4 * MEGABYTE);
    for (size_t i = 0; i < assembly->piece_count; i++) {
        const AssemblyPiece *piece = &assembly->pieces[i];
        FUZZ_CHECK(piece->address >= end && piece->size > 0 && piece->line < assembly->line_count);
        const char *line = assembly->lines[piece->line].text;
        FUZZ_CHECK(strncmp(line + piece->offset, piece->text, strlen(piece->text)) == 0);
        FUZZ_CHECK(assembly_piece_at(assembly, piece->address) == piece);
        end = piece->address + piece->size;
    }
    FUZZ_CHECK(end - assembly->load <= assembly->size);
}

static void run_assembler(const uint8_t *bytes, size_t size)
{
    Buffer source = {0};
    buffer_append(&source, bytes, size);
    assembler_recognises(bytes, size);
    Assembly *assembly =
        assemble(&(AssemblerInput){"a/self", .context = &source, .read = read_self});
    FUZZ_CHECK(assembly);
    for (size_t i = 0; i < assembly->problem_count; i++) {
        const AssemblyProblem *problem = &assembly->problems[i];
        FUZZ_CHECK(problem->line < assembly->line_count || problem->line == ASSEMBLY_NO_LINE);
        FUZZ_CHECK(*problem->message && !strchr(problem->report, '\n'));
        fuzz_check_printable(problem->report);
    }
    for (size_t i = 0; i < assembly->name_count; i++) {
        FUZZ_CHECK(assembly->names[i].line < assembly->line_count);
    }
    if (assembly->problem_count == 0) {
        check_pieces(assembly);
    }
    assembly_free(assembly);
    buffer_free(&source);
}

static void seed_assembler(Buffer *seeds)
{
    fuzz_add_text(seeds,
                  "N = INT(7 / 2) << 1: DIM c% 99\nFOR p% = 4 TO 6 STEP 2: P% = &8000: O% = c%\n"
                  "[OPT p%\n.go ADDEQS R0, R1, #N * %11 \\ note\n LDRB R2, [R3, -R4, ASR #2]!\n"
                  "STMFD SP!, {R0-R3, LR}^: ADR R0, t: LDR R1, t: MLA R0, R1, R2, R3: BL go\n"
                  ".t EQUS \"a\"\"\" + CHR$ 9, 0: ALIGN\n]: NEXT\n"
                  "OSCLI \"SAVE x \" + STR$~c% + \" \" + STR$~O% + \" \" + STR$~go + \" 8000\"");
    fuzz_add_text(seeds, "10 .set A, 0x10: x += SIN(A) ^ 2 MOD 3: x = 1 ; why\n"
                         "mrc cp1, 2, r3, c4, c5, 6: ldcl p1, c2, [r3], #-8: swi \"OS_Byte\"\n"
                         "INCBIN \"../b/./self\": EQUW LEN \"x\" >>> 1, NOT 1.5E1: CALL P%\n*FX 0");
    fuzz_add_text(seeds,
                  "10 ON ERROR END\n20 DIM c% 99,a%(2,1),t$(1):t$()=\"a\",\"b\":P%=c%:$c%=\"x\"\n"
                  "30 [OPT 2:.a%(1,0) ADRL R0,P%:OPT FNm(2,t$(1)) ; no:MOVR0,#c%?1:]\n"
                  "40 REPEAT READ n,s$:PROCp(a%(),n):UNTILn>1:RESTORE +1:WHILE n:n-=1:ENDWHILE\n"
                  "50 CASE s$ OF\nWHEN \"b\",MID$(s$,2):SWAP n,c%!4\nOTHERWISE MODE 0\nENDCASE\n"
                  "SYS \"OS_File\",10,\"f\",&FF8,,c%,P%:END\nDATA 1,a,DIM(a%(),1),\"b\"\n"
                  "DEF PROCp(v%(),RETURN r):LOCAL w():DIM w(1):LOCAL DATA\nr+=v%(0,0):ENDPROC\n"
                  "DEFFNm(n,s$)IFn=0THEN=2ELSE[OPT2:EQUS STRING$(n,LEFT$(s$+STR$n)):]\n"
                  "IF INSTR(s$,\"b\") THEN\n=FNm(EVAL\"n-1\",s$)\nELSE\nERROR 1,s$\nENDIF");
    static const char tokenised[] = "\r\0\12\26\343i=1\2702:[OPT2:EQUBi"
                                    "\r\0\24\23]:\355:\367\215TJ@:\310\224i,i"
                                    "\r\377";
    Buffer seed = {0};
    buffer_append(&seed, tokenised, sizeof tokenised - 1);
    fuzz_add_seed(seeds, seed);
}

const FuzzTarget fuzz_assembler = {"assembler", run_assembler, seed_assembler, 4096, 1000};
