# shellcheck shell=bash
# Assembles trial_rom.s as trial.rom, for a script that has read common.sh.

for tool in as objcopy nm; do
    if ! command -v "arm-none-eabi-$tool" >/dev/null; then
        echo "Skipped: arm-none-eabi-$tool (binutils-arm-none-eabi) is missing"
        exit 77
    fi
done
# shellcheck disable=SC2154
arm-none-eabi-as --fatal-warnings -march=armv2 -o trial.o "$root/tests/xcheck/trial_rom.s"
arm-none-eabi-objcopy -O binary trial.o trial.rom

# rom_address LABEL: as the harness prints it.
rom_address() {
    printf '%07X' $((0x3800000 + 0x$(arm-none-eabi-nm trial.o | awk -v label="$1" '$3 == label { print $1 }')))
}
