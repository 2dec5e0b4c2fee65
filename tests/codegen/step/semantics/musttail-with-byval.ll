; expect returned: i32 300000
define i32 @count(ptr byval(i32) %n) {
entry:
  %v = load i32, ptr %n
  %done = icmp eq i32 %v, 300000
  br i1 %done, label %end, label %again
again:
  %next = add i32 %v, 1
  store i32 %next, ptr %n
  %r = musttail call i32 @count(ptr byval(i32) %n)
  ret i32 %r
end:
  ret i32 %v
}
define i32 @f() {
entry:
  %n = alloca i32
  store i32 0, ptr %n
  %v = call i32 @count(ptr byval(i32) %n)
  ret i32 %v
}
