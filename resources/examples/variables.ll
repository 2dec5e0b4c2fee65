; Variables for SSA construction and for dataflow analysis.
; In the Algorithms menu, play Liveness, Reaching definitions and Available expressions. Then adopt SSA construction.

; irloom: format 1
; irloom: expect @climb(2, 3) = 21
; irloom: expect @climb(20, 3) = 23

define i32 @climb(i32 %start, i32 %step) {
entry:
  %x = alloca i32
  %y = alloca i32
  store i32 %start, ptr %x
  %twice = mul i32 %step, 2
  br label %head

head:
  %x0 = load i32, ptr %x
  %sum = add i32 %x0, %step
  store i32 %sum, ptr %y
  %low = icmp slt i32 %sum, 20
  br i1 %low, label %body, label %exit

body:
  %y0 = load i32, ptr %y
  %far = add i32 %y0, %twice
  %x1 = sub i32 %far, 1
  ; This store kills x + step.
  store i32 %x1, ptr %x
  br label %head

exit:
  ; x + step is available here.
  %x2 = load i32, ptr %x
  %again = add i32 %x2, %step
  ret i32 %again
}
