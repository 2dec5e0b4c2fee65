; expect returned: i32 3
define ptr @same(ptr captures(ret: address, provenance) %p) {
  ret ptr %p
}
define i32 @f() {
entry:
  %x = alloca i32
  store i32 3, ptr %x
  %q = call ptr @same(ptr %x)
  %v = load i32, ptr %q
  ret i32 %v
}
