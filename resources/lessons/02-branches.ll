; Compare, and go one of two ways.

; irloom: format 1
; irloom: title Branches
; irloom: task Every block ends by saying where control goes next. Make @max return the larger of %a and %b.
; irloom: task 1. Drag icmp into entry, and wire %a and %b to it. In the Inspector, set its predicate to sgt: signed greater than.
; irloom: task 2. Drag br i1 in, and wire %cmp to it. Two blocks appear: T is taken if %cmp is true, and F if it is false.
; irloom: task 3. Drag a ret into each new block, and give it the right value.
; irloom: expect @max(2, 9) = 9
; irloom: expect @max(9, 2) = 9
; irloom: expect @max(-5, 3) = 3
; irloom: forbid select call

define i32 @max(i32 %a, i32 %b) {
entry:
  unreachable, !irloom.open !{}
}
