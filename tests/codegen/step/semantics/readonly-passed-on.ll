; expect ub: through %p of @outer, which is marked readonly
define void @inner(ptr captures(none) %q) {
  store i32 0, ptr %q ; here
  ret void
}
define void @outer(ptr readonly %p) {
  call void @inner(ptr %p)
  ret void
}
define i32 @f() {
entry:
  %x = alloca i32 ; note
  store i32 3, ptr %x
  call void @outer(ptr %x)
  ret i32 0
}
