; expect returned: i64 77
define i64 @down(i32 %n, ...) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %again
again:
  %next = sub i32 %n, 1
  %r = musttail call i64 (i32, ...) @down(i32 %next, ...)
  ret i64 %r
end:
  %list = alloca [32 x i8], align 16
  call void @llvm.va_start.p0(ptr %list)
  %v = va_arg ptr %list, i64
  ret i64 %v
}
define i64 @f() {
entry:
  %v = call i64 (i32, ...) @down(i32 200000, i64 77)
  ret i64 %v
}
