define i32 @abs(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %join

flip:
  %flipped = sub i32 0, %x
  br label %join

join:
  %phi = phi i32 [ %x, %entry ], [ %flipped, %flip ]
  ret i32 %phi
}
