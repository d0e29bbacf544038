/* The workspace and the stack are well clear of the pages that hold code. */
SECTIONS
{
    .text 0x8000 : { *(.text) }
    .rodata : { *(.rodata) }
    .bss 0x10000 : { *(.bss) }
}
