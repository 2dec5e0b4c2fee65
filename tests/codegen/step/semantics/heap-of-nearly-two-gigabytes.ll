; expect returned: i32 9
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %p = call ptr @malloc(i64 2000000000)
  %end = getelementptr inbounds i8, ptr %p, i64 1999999996
  store i32 9, ptr %end
  %v = load i32, ptr %end
  call void @free(ptr %p)
  ret i32 %v
}
