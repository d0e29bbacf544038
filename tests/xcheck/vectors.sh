#!/usr/bin/env bash
# The exported cases: that they are repeatable, that they are read back, and that they bite.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"

agrees 16000 export cases
agrees 16000 verify cases

# The tags are those that the manual explains, and each has a case.
# shellcheck disable=SC2016
diff <(grep -oh '"rules":\[[^]]*' cases/*.json | cut -d'[' -f2 | tr ',' '\n' | tr -d '"' | grep . | sort -u) \
    <(sed -n '/^### The rules/,/^## Traces/p' "$source_folder/docs/test-vectors.md" |
        sed -n 's/^| `\([a-z0-9_]*\)` |.*/\1/p' | sort) || fail "the rules differ from the manual's"

# A case depends on the seed and its number alone.
agrees 160 export few --count 10
for file in few/*.json; do
    cmp <(head -n 10 "$file") <(head -n 10 "cases/${file#few/}") || fail "$file is not repeatable"
done
agrees 160 export few --count 10 --seed 2
! cmp -s <(head -n 10 few/swi.json) <(head -n 10 cases/swi.json) || fail "the seed is ignored"

# ---- Every fault that one instruction can show fails them, even without the unsettled cases ----

mv cases/unsettled.json .
xcheck=$build/tests/xcheck-faulty
while read -r PLANTED_FAULT file; do
    export PLANTED_FAULT
    run 1 verify "cases/$file.json"
    says "$file.json:[0-9]+: the core differs from the case '.* \([0-9]+\)'"
done <<'END'
shifter-carry data_constant_shift
rrx-without-carry data_constant_shift
asr-as-lsr data_constant_shift
carry-of-lsl-32 data_register_shift
hs-as-hi b_bl
no-overflow data_immediate
adc-without-carry data_immediate
sbc-without-carry data_immediate
rsc-without-carry data_immediate
muls-without-flags muls_mlas
user-writes-psr data_r15
fiq-shares-r12 data_r15
bl-without-psr b_bl
unrotated-load ldr_str
stored-pc-too-low ldr_str
strb-as-str ldr_str
fast-store-lost ldr_str
fast-store-too-many ldr_str
lost-ldm-writeback ldm_stm
ldm-to-own-bank ldm_stm
stm-of-own-bank ldm_stm
swi-ignored swi
swi-loses-i swi
undefined-in-irq-mode undefined
address-as-abort address_exception
abort-returns-early data_abort
ldrt-privileged data_abort
irq-returns-late interrupts
fiq-loses-f interrupts
irq-ignores-i interrupts
END

# A case on which the processors differ is not written.
PLANTED_FAULT=swi-loses-i
run 1 export faulty --count 10
says "case [0-9]+ of swi, so it is not written"
[[ ! -e faulty/swi.json ]] || fail "it was written"
unset PLANTED_FAULT
xcheck=$build/arclander-xcheck

# ---- Bad input and bad usage ----

echo '{"mine": true}' >few/b_bl.json
run 1 export few --count 1
says "b_bl.json is not an earlier export"
grep -q mine few/b_bl.json
run 1 verify few
says "b_bl.json is not an array of cases"
run 1 export unsettled.json
says "is not a folder"
mkdir empty
run 1 verify empty
says "has no .json files"
run 2 export
says "needs a DIR"
run 2 export more --count 100001
