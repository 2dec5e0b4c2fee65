; A first function: one block, in which each line names a new value.

; irloom: format 1
; irloom: expect @fahrenheit(100) = 212
; irloom: expect @fahrenheit(-40) = -40

define i32 @fahrenheit(i32 %celsius) {
entry:
  %scaled = mul i32 %celsius, 9
  ; An i32 has no sign of its own. The opcode says how to read it: sdiv or udiv.
  %degrees = sdiv i32 %scaled, 5
  %result = add i32 %degrees, 32
  ret i32 %result
}
