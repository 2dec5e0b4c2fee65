; expect returned: i32 1
define i32 @f() {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %b
  %ia = ptrtoint ptr %a to i64
  %ib = ptrtoint ptr %b to i64
  %gap = sub i64 %ib, %ia
  %slot = alloca ptr
  %stray = getelementptr i8, ptr %a, i64 %gap
  store ptr %stray, ptr %slot
  store i64 %ib, ptr %slot
  %back = load ptr, ptr %slot
  %v = load i32, ptr %back
  ret i32 %v
}
