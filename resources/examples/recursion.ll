; Calls: a function that calls itself, and a helper.
; Step into a pinned run to watch the stack, or look at the call graph.

; irloom: format 1
; irloom: expect @power(7, 0) = 1
; irloom: expect @power(2, 10) = 1024

; Halves the exponent at each call.
define i64 @power(i64 %base, i32 %exponent) {
entry:
  %is_zero = icmp eq i32 %exponent, 0
  br i1 %is_zero, label %one, label %recurse

one:
  ret i64 1

recurse:
  %half = lshr i32 %exponent, 1
  %root = call i64 @power(i64 %base, i32 %half)
  %even = call i64 @square(i64 %root)
  %is_odd = trunc i32 %exponent to i1
  %factor = select i1 %is_odd, i64 %base, i64 1
  %result = mul i64 %even, %factor
  ret i64 %result
}

define internal i64 @square(i64 %x) {
entry:
  %product = mul i64 %x, %x
  ret i64 %product
}
