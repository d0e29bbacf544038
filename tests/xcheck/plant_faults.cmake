# cmake -DFILES=LIST -DOUTPUT=FOLDER -P plant_faults.cmake
#
# Copies the core's files to FOLDER with faults in them. Each lies dormant until it is named at run
# time (planted.h), so one build serves for all. faults.sh says where each must be caught.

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
    message(SEND_ERROR "Cannot plant ${name}: src/cpu no longer has the text: ${right}")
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

# Faults with a half in the general executor and a half in a fast handler.
plant(bl-without-psr "read_with_psr(step, PC, 4)" "step->address + 4")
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
plant(fast-store-lost "write_le32(page + word_in_page(address), value)" "(void)0")
plant(fast-store-too-many "page[address % ARC_PAGE_SIZE] = (uint8_t)value"
      "page[address % ARC_PAGE_SIZE] = page[address % ARC_PAGE_SIZE ^ 0x40] = (uint8_t)value")

foreach(leaf IN LISTS leaves)
  file(WRITE ${OUTPUT}/${leaf} "#include \"planted.h\"\n${text_${leaf}}")
endforeach()
