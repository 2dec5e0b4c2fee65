define i32 @area(i32 %width, i32 %height) {
entry:
  %mul = mul i32 %width, %height
  ret i32 %mul
}
