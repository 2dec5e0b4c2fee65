; expect crashed: limit of 2 GB
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %p = call ptr @malloc(i64 3000000000) ; here
  ret i32 0
}
