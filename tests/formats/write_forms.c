/* write-forms: writes the demo in every form below the current folder, and prints their paths. */
#include <stdio.h>

#include "forms.h"

int main(void)
{
    forms_write();
    for (const char *const *path = forms; *path; path++) {
        puts(*path);
    }
    return 0;
}
