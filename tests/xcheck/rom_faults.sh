#!/usr/bin/env bash
# Each fault that is planted in modes, exceptions or MEMC is reported at its instruction.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/xcheck/trial_rom.sh
source "$root/tests/xcheck/trial_rom.sh"
xcheck=$build/tests/xcheck-faulty

agrees '[0-9]{5}' lockstep --rom trial.rom --frames 1

# caught FAULT LABEL ROW: lockstep reports the instruction at that label and marks that row.
caught() {
    local -x PLANTED_FAULT=$1
    run 1 lockstep --rom trial.rom --frames 1
    grep -A 1 '^Difference at instruction' out | grep -q "^ *[0-9]*  $(rom_address "$2") " ||
        fail "it is not reported at $2"
    shows "^  $3 .*<-- differs$"
    shows "^  arclander --rom trial.rom --debug --at [0-9]+$"
    run 1 lockstep --rom trial.rom --frames 1 --unwatched
    shows "^ +[0-9]+  $(rom_address "$2") "
}

caught fiq-shares-r12 at_fiq_bank R12
caught ldm-to-own-bank at_ldm_user R13_usr
caught stm-of-own-bank at_stm_user store
caught swi-loses-i at_swi flags
caught undefined-in-irq-mode at_undefined mode
caught address-as-abort at_address_exception R15
caught abort-returns-early at_data_abort R14
caught ldrt-privileged at_user_read R15
caught level-2-readable at_user_read R15
caught level-1-writable at_user_write store
caught os-mode-ignored at_os_write store
caught page-number-unshuffled at_page_number R3
caught older-row-wins at_newer_row R3
caught irq-ignores-i at_masked_irq mode
caught irq-returns-late at_irq R14
caught fiq-loses-f at_fiq flags
caught user-writes-psr at_user_psr mode

# A stride does not hide them, and single instructions show those of the processor.
export PLANTED_FAULT=abort-returns-early
run 1 lockstep --rom trial.rom --frames 1 --stride 1024
shows "^[0-9]+ instructions compared, 1 difference$"
for PLANTED_FAULT in fiq-shares-r12 {ldm-to,stm-of}-own-bank swi-loses-i undefined-in-irq-mode \
    address-as-abort abort-returns-early ldrt-privileged irq-ignores-i irq-returns-late \
    fiq-loses-f user-writes-psr {sbc,rsc}-without-carry muls-without-flags; do
    run 1 random --count 20000
    shows "<-- differs$"
done
