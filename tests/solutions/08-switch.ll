define i32 @days(i32 %month) {
entry:
  switch i32 %month, label %long [
    i32 4, label %short
    i32 6, label %short
    i32 9, label %short
    i32 11, label %short
    i32 2, label %february
  ]

long:
  ret i32 31

short:
  ret i32 30

february:
  ret i32 28
}
