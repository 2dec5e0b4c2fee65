; expect ub: promised to point at 8 bytes
define i32 @f() {
entry:
  %x = alloca i32 ; note
  store i32 3, ptr %x
  %slot = alloca ptr
  store ptr %x, ptr %slot
  %p = load ptr, ptr %slot, !dereferenceable !{i64 8} ; here
  ret i32 0
}
