; expect returned: i8 -91
define i8 @f() {
entry:
  %v = freeze i8 poison ; note
  ret i8 %v
}
