; A chain of comparisons and conditional branches.

; irloom: format 1
; irloom: expect @sign(-8) = -1
; irloom: expect @sign(0) = 0
; irloom: expect @sign(3) = 1

define i32 @sign(i32 %x) {
entry:
  ; A comparison gives an i1, and br takes its first label if that is true.
  %below = icmp slt i32 %x, 0
  br i1 %below, label %negative, label %not_negative

negative:
  ret i32 -1

not_negative:
  %above = icmp sgt i32 %x, 0
  br i1 %above, label %positive, label %zero

positive:
  ret i32 1

zero:
  ret i32 0
}
