define i32 @price(i32 %base, i1 %member) {
entry:
  br i1 %member, label %discount, label %pay

discount:
  %reduced = sub i32 %base, 10
  br label %pay

pay:
  %phi = phi i32 [ %base, %entry ], [ %reduced, %discount ]
  %with_postage = add i32 %phi, 5
  ret i32 %with_postage
}
