; A function that calls itself.

; irloom: format 1
; irloom: title Calls and recursion
; irloom: task Each Fibonacci number is the sum of the two before it. Finish the block recurse, where %n is 2 or more.
; irloom: task 1. Drag call in above the ret, choose @fib, and wire %less1 to it. Do the same for %less2.
; irloom: task 2. Add the two results, and wire the sum to the ret.
; irloom: task Then double-click a call under Goals and press F11 to step: the Calls tab of the Step panel shows the stack grow.
; irloom: expect @fib(1) = 1
; irloom: expect @fib(6) = 8
; irloom: expect @fib(15) = 610
; irloom: require call

define i32 @fib(i32 %n) {
entry:
  %small = icmp slt i32 %n, 2
  br i1 %small, label %base, label %recurse

base:
  ret i32 %n

recurse:
  %less1 = sub i32 %n, 1
  %less2 = sub i32 %n, 2
  ret i32 poison, !irloom.hole !{}
}
