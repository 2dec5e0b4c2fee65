; expect ub: 4 bytes at offset 8 of heap block 2, which has 24 bytes, after it was freed
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %first = call ptr @malloc(i64 8)
  %p = call ptr @malloc(i64 24) ; note
  %field = getelementptr i8, ptr %p, i64 8
  call void @free(ptr %p) ; note
  store i32 1, ptr %field ; here
  ret i32 0
}
