; expect returned: i32 5
define ptr @same(ptr noalias readonly %p) {
  ret ptr %p
}
define void @set(ptr noalias %p) {
  store i32 4, ptr %p
  %q = call ptr @same(ptr %p)
  store i32 5, ptr %q
  ret void
}
define i32 @f() {
entry:
  %x = alloca i32
  store i32 3, ptr %x
  call void @set(ptr %x)
  %v = load i32, ptr %x
  ret i32 %v
}
