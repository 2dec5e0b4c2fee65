; A calculator that picks its operation with a switch.

; irloom: format 1
; irloom: expect @calculate(43, 6, 7) = 13
; irloom: expect @calculate(42, 6, 7) = 42
; irloom: expect @calculate(120, 6, 7) = 42
; irloom: expect @calculate(63, 6, 7) = 0

; The operator is a character: 43 is +, 45 is -, and both 42 and 120 (* and x) multiply.
define i32 @calculate(i8 %operator, i32 %a, i32 %b) {
entry:
  ; The first label is the default. Cases are constants, and may share a block.
  switch i8 %operator, label %done [
    i8 43, label %plus
    i8 45, label %minus
    i8 42, label %times
    i8 120, label %times
  ]

plus:
  %sum = add i32 %a, %b
  br label %done

minus:
  %difference = sub i32 %a, %b
  br label %done

times:
  %product = mul i32 %a, %b
  br label %done

done:
  %result = phi i32 [ 0, %entry ], [ %sum, %plus ], [ %difference, %minus ], [ %product, %times ]
  ret i32 %result
}
