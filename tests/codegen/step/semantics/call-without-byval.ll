; expect ub: byval only at the function
define void @take(ptr byval(i32) %p) {
  ret void
}
define i32 @f() {
entry:
  %x = alloca i32
  store i32 3, ptr %x
  %slot = alloca ptr
  store ptr @take, ptr %slot
  %callee = load ptr, ptr %slot
  call void %callee(ptr %x) ; here
  ret i32 0
}
