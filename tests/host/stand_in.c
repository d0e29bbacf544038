/* Stands in for ffmpeg, which Debian does not build for Windows. It copies standard input to the
 * file that its last argument names after "file:", and lists its arguments in "arguments". */
#include <string.h>

#include "host/file.h"

int main(int argc, char **argv)
{
    const char *last = argv[argc - 1];
    FILE *output =
        text_starts_with(last, "file:") ? file_create(last + strlen("file:"), NULL) : NULL;
    FILE *list = file_create("arguments", NULL);
    if (!output || !list) {
        return 1;
    }
    for (int i = 1; i < argc; i++) {
        fprintf(list, "%s\n", argv[i]);
    }
    char block[65536];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        fwrite(block, 1, size, output);
    }
    return fclose(output) != 0 || fclose(list) != 0;
}
