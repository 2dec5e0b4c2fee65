; A definition must dominate its uses.

; irloom: format 1
; irloom: title Repairing broken SSA
; irloom: task Every path to a use must pass its definition: the definition dominates the use. @price breaks that rule.
; irloom: task 1. Open the Problems tab, and click the error. The graph shows a path that reaches the use of %reduced and skips its definition.
; irloom: task 2. Members pay 10 less, and others pay %base. Put a phi into pay that says so, and use it in place of %reduced.
; irloom: task Moving the sub up to entry would be valid too, but then everyone would pay less: watch the goals.
; irloom: expect @price(50, true) = 45
; irloom: expect @price(50, false) = 55
; irloom: require phi

define i32 @price(i32 %base, i1 %member) {
entry:
  br i1 %member, label %discount, label %pay

discount:
  %reduced = sub i32 %base, 10
  br label %pay

pay:
  %with_postage = add i32 %reduced, 5
  ret i32 %with_postage
}
