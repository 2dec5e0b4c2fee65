define i8 @bump(i8 %x) {
entry:
  %next = add i8 %x, 1
  %wrapped = icmp slt i8 %next, %x
  br i1 %wrapped, label %stay, label %grow

stay:
  ret i8 %x

grow:
  ret i8 %next
}
