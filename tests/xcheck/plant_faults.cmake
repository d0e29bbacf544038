# cmake -DFILES=LIST -DOUTPUT=FOLDER -P plant_faults.cmake
#
# Copies the files of the core, of MEMC and of the run loop to FOLDER with faults in them. Each lies dormant until it is named at run
# time (planted.h), so one build serves for all. faults.sh and rom_faults.sh say where each must be caught.

foreach(path IN LISTS FILES)
  get_filename_component(leaf ${path} NAME)
  list(APPEND leaves ${leaf})
  file(READ ${path} text_${leaf})
endforeach()

# plant(NAME RIGHT WRONG): wherever the core has the expression RIGHT, the fault NAME makes it WRONG.
function(plant name right wrong)
  set(found FALSE)
  foreach(leaf IN LISTS leaves)
    string(REPLACE "${right}" "(planted(\"${name}\") ? (${wrong}) : (${right}))" text
                   "${text_${leaf}}")
    if(NOT "${text}" STREQUAL "${text_${leaf}}")
      set(found TRUE)
      set(text_${leaf} "${text}" PARENT_SCOPE)
    endif()
  endforeach()
  if(NOT found)
    message(SEND_ERROR "Cannot plant ${name}: the source no longer has the text: ${right}")
  endif()
endfunction()

plant(shifter-carry "(left >> 32) & 1" "(left >> 31) & 1")
plant(carry-of-lsl-32 "amount == 32 && bit(value, 0)" "false")
plant(asr-as-lsr "(uint32_t)((int32_t)value >> amount)" "value >> amount")
plant(rrx-without-carry "(flags & FLAG_C) << 30" "0")
plant(no-overflow "((a ^ value) & (b ^ value)) >> 31" "0")
plant(adc-without-carry "add(a, b.value, carry)" "add(a, b.value, false)")
plant(hs-as-hi "sets[condition >> 1]" "sets[condition == 2 ? 4 : condition >> 1]")
plant(unrotated-load "8 * (address & 3)" "0")
plant(sbc-without-carry "add(a, ~b.value, carry)" "add(a, ~b.value, true)")
plant(rsc-without-carry "add(b.value, ~a, carry)" "add(b.value, ~a, true)")
plant(muls-without-flags "sign_and_zero(product) | (flags & (FLAG_C | FLAG_V))" "flags")

# In modes and exceptions.
set(link "exceptions[exception].link_offset")
set(psr "exceptions[exception].psr")
plant(fiq-shares-r12 "COUNT_OF(state->other_r8_to_r12)" "4")
plant(abort-returns-early "${link}" "exception == ARC_EXCEPTION_DATA_ABORT ? 4 : ${link}")
plant(irq-returns-late "${link}" "exception == ARC_EXCEPTION_IRQ ? 8 : ${link}")
plant(swi-loses-i "${psr}" "exception == ARC_EXCEPTION_SWI ? ARC_MODE_SVC : ${psr}")
plant(fiq-loses-f "${psr}" "${psr} & ~ARC_PSR_F")
plant(irq-ignores-i "!(state->psr & ARC_PSR_I)" "(state->psr & ARC_PSR_MODE) != ARC_MODE_IRQ")
plant(undefined-in-irq-mode "${psr}" "${psr} - (exception == ARC_EXCEPTION_UNDEFINED)")
plant(address-as-abort "address >= ARC_ADDRESS_SPACE ? ARC_EXCEPTION_ADDRESS : ARC_EXCEPTION_DATA_ABORT"
      "ARC_EXCEPTION_DATA_ABORT")
plant(stm-of-own-bank "bit(step->word, BIT_HAT) ? ARC_MODE_USER : current_mode(cpu)" "current_mode(cpu)")
plant(ldm-to-own-bank "hat && !lists_pc ? ARC_MODE_USER : mode" "mode")
plant(ldrt-privileged "is_privileged(cpu) && !transfer_is_unprivileged(word)" "is_privileged(cpu)")
plant(user-writes-psr "is_privileged(cpu) ? value & ARC_PSR_MASK : psr_with_flags(cpu, value >> FLAGS_SHIFT)"
      "value & ARC_PSR_MASK")

# In MEMC.
plant(level-2-readable "privileged || os_mode || level <= 1" "privileged || os_mode || level <= 2")
plant(level-1-writable "level <= (os_mode ? 1U : 0U)" "level <= 1")
plant(os-mode-ignored "level <= (os_mode ? 1U : 0U)" "level == 0")
plant(page-number-unshuffled "bits(entry, 0, 0) << 6 | bits(entry, 6, 1)" "bits(entry, 6, 0)")
plant(older-row-wins "memc->page_table[age]" "memc->page_table[MEMC_PAGES - 1 - age]")

# Faults with a half in the general executor and a half in a fast handler.
plant(bl-without-psr "link_to(step->address + 4, step->cpu->state.psr)" "step->address + 4")
plant(bl-without-psr "op[1].address | psr_with_flags(cpu, flags)" "op[1].address")
plant(lost-ldm-writeback "write_back(step, mode, base + (uint32_t)block->step)" "(void)0")
plant(lost-ldm-writeback "writeback ? block.step : 0" "writeback && !bit(word, BIT_LOAD) ? block.step : 0")

# In the general executor alone.
plant(stored-pc-too-low "read_with_psr(step, rd, 12)" "read_with_psr(step, rd, 8)")
plant(strb-as-str "bit(word, BIT_BYTE) ? 1 : 4" "bit(word, BIT_BYTE) && bit(word, BIT_LOAD) ? 1 : 4")
plant(no-prefetch "!same_fetch(next, fetch(cpu, state->pc))" "false")
plant(swi-ignored "fail(step, ARC_EXCEPTION_SWI, step->word)" "(void)0")

# On the fast path alone.
plant(stale-decoding "code->ops[word].handler = fast_undecoded" "0")
plant(stale-decoding "target->handler = fast_undecoded" "0")
plant(fast-store-lost "write_le32(page + word_in_page(address), value)" "(void)0")
plant(fast-store-too-many "page[address % ARC_PAGE_SIZE] = (uint8_t)value"
      "page[address % ARC_PAGE_SIZE] = page[address % ARC_PAGE_SIZE ^ 0x40] = (uint8_t)value")

foreach(leaf IN LISTS leaves)
  file(WRITE ${OUTPUT}/${leaf} "#include \"planted.h\"\n${text_${leaf}}")
endforeach()
