; expect ub: has returned since
@buffer = global [200 x i8] zeroinitializer, align 16
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)
define void @mark() {
  %first = call i32 @_setjmp(ptr @buffer)
  ret void
}
define i32 @f() {
entry:
  call void @mark()
  call void @longjmp(ptr @buffer, i32 1) ; here
  unreachable
}
