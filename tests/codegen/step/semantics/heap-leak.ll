; expect returned: i32 0
@root = global ptr null
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %kept = call ptr @malloc(i64 8)
  %inner = call ptr @malloc(i64 8)
  %lost = call ptr @malloc(i64 8) ; note
  store ptr %kept, ptr @root
  store ptr %inner, ptr %kept
  ret i32 0
}
