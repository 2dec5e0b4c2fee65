; irloom: format 1
; irloom: title Greatest common divisor
; irloom: task Make @gcd return the greatest common divisor of two unsigned bytes. Keep your values in phis, not in memory.
; irloom: solve @gcd
; irloom: expect @gcd(12, 18) = 6
; irloom: expect @gcd(7, 0) = 7
; irloom: forbid alloca
; irloom: worth 2 hidden expect @gcd(200, 150) = 50
; irloom: worth 5 hidden refines @gcd @gcd.reference

define i8 @gcd(i8 noundef %a, i8 noundef %b) {
entry:
  br label %test

test:
  %x = phi i8 [ %a, %entry ], [ %y, %reduce ]
  %y = phi i8 [ %b, %entry ], [ %rest, %reduce ]
  %finished = icmp eq i8 %y, 0
  br i1 %finished, label %done, label %reduce

reduce:
  %rest = urem i8 %x, %y
  br label %test

done:
  ret i8 %x
}

define i8 @gcd.reference(i8 noundef %a, i8 noundef %b) {
entry:
  br label %test

test:
  %x = phi i8 [ %a, %entry ], [ %y, %reduce ]
  %y = phi i8 [ %b, %entry ], [ %rest, %reduce ]
  %finished = icmp eq i8 %y, 0
  br i1 %finished, label %done, label %reduce

reduce:
  %rest = urem i8 %x, %y
  br label %test

done:
  ret i8 %x
}
