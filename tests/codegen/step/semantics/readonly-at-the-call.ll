; expect ub: marked readonly
define void @clear(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false) ; here
  ret void
}
define i32 @f() {
entry:
  %x = alloca i32 ; note
  store i32 3, ptr %x
  call void @clear(ptr readonly %x)
  ret i32 0
}
