/* The cross-check harness's traces and exported cases. */
#include <string.h>
#include <zlib.h>

#include "fuzz.h"
#include "xcheck/vectors/verify_cases.h"

static const uint8_t code[] = {
    0x05, 0x00, 0xA0, 0xE3, /* MOV R0, #5 */
    0x00, 0x00, 0xC1, 0xE5, /* STRB R0, [R1] */
    0x11, 0x00, 0x00, 0xEF, /* SWI OS_Exit */
};

static void verify(Buffer *trace)
{
    Verdict verdict;
    ArcError error = {""};
    if (!verify_trace("input", trace, &(ArcImage){code, sizeof code, 0x8000, 0x8000}, &(Symbols){0},
                      &verdict, &error)) {
        fuzz_check_error(&error);
    }
    buffer_free(trace);
}

/* The input is tried as cases, as a trace, and then between a good heading and a good checksum. */
static void run_trace(const uint8_t *bytes, size_t size)
{
    Buffer trace = {0};
    buffer_append(&trace, bytes, size);
    ArcError error = {""};
    if (!verify_cases("input", &trace, &(Verdict){0}, &error)) {
        fuzz_check_error(&error);
    }
    verify(&trace);
    TextReader reader;
    if (!text_open(&reader, "input", bytes, size, NULL)) {
        return;
    }
    buffer_printf(&trace, "arclander-trace 1\nimage 8000 C %lX\n", crc32(0, code, sizeof code));
    for (const char *line; (line = text_next_line(&reader));) {
        buffer_printf(&trace, "%s\n", line);
    }
    buffer_printf(&trace, "end %lX\n", crc32_z(0, trace.bytes, trace.size));
    text_close(&reader);
    verify(&trace);
}

static void seed_trace(Buffer *seeds)
{
    fuzz_add_text(seeds, "arclander-trace 1\nimage 8000 C 0\nend 0\n");
    fuzz_add_text(seeds, "case one\nmemory 8000:2000\npoke [9000]=1,2\nset r1=9000 r15=8000\n"
                         "8000 r0=5\n8004 [9000].b=5\n8008 call\n");
    fuzz_add_text(seeds, "case two\nmemory 0:1000 8000:1000\nset r15=8000\nfold 2 0\n");
#define STATE(r0, r15)                                                                             \
    "{\"R\":[" r0 ",8,0,0,0,0,0,0,0,0,0,0,0,0,0," r15 "],\"R_fiq\":[0,0,0,0,0,0,0],"               \
    "\"R_irq\":[0,0],\"R_svc\":[0,0],\"ram\":[[0,3851485184],[8,7]]}"
    fuzz_add_text(seeds,
                  "[{\"name\":\"LDR R0, [R1]\",\"opcode\":3851485184,"
                  "\"initial\":" STATE("0", "0") ",\"final\":" STATE(
                      "7", "4") ","
                                "\"transactions\":[{\"kind\":1,\"size\":4,\"addr\":8,\"data\":7}],"
                                "\"cycles\":{\"N\":1,\"S\":1,\"I\":1},\"witness\":\"unicorn\"}]");
}

const FuzzTarget fuzz_trace = {"trace", run_trace, seed_trace, 1024, 50};
