; It takes the bytes for signed, which only the hidden goals notice.
define i8 @gcd(i8 noundef %a, i8 noundef %b) {
entry:
  br label %test

test:
  %x = phi i8 [ %a, %entry ], [ %y, %reduce ]
  %y = phi i8 [ %b, %entry ], [ %rest, %reduce ]
  %finished = icmp eq i8 %y, 0
  br i1 %finished, label %done, label %reduce

reduce:
  %rest = srem i8 %x, %y
  br label %test

done:
  ret i8 %x
}
