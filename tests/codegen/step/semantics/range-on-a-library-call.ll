; expect returned: i32 poison
declare i32 @abs(i32)
define i32 @f() {
entry:
  %n = call range(i32 0, 5) i32 @abs(i32 -7)
  ret i32 %n
}
