; expect ub: outlived a call
define ptr @same(ptr captures(none) %p) {
  ret ptr %p
}
define i32 @f() {
entry:
  %x = alloca i32 ; note
  store i32 3, ptr %x
  %q = call ptr @same(ptr %x)
  %v = load i32, ptr %q ; here
  ret i32 %v
}
