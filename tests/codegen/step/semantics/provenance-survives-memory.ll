; expect ub: lies in %b, but
define i32 @f() {
entry:
  %a = alloca i32 ; note
  %b = alloca i32
  store i32 1, ptr %b
  %ia = ptrtoint ptr %a to i64
  %ib = ptrtoint ptr %b to i64
  %gap = sub i64 %ib, %ia
  %slot = alloca ptr
  %copy = alloca ptr
  %stray = getelementptr i8, ptr %a, i64 %gap
  store ptr %stray, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %slot, i64 8, i1 false)
  %back = load ptr, ptr %copy
  %v = load i32, ptr %back ; here
  ret i32 %v
}
