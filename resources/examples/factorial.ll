; A counted loop with two phis.

; irloom: format 1
; irloom: expect @factorial(5) = 120
; irloom: expect @factorial(10) = 3628800

; n! for n of 1 or more
define i32 @factorial(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %acc = phi i32 [ 1, %entry ], [ %prod, %loop ]
  %prod = mul i32 %acc, %i
  %next = add i32 %i, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 %prod
}

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  %result = call i32 @factorial(i32 5)
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
