; expect ub: marked readonly
declare ptr @malloc(i64)
declare void @free(ptr)
define void @drop(ptr readonly %p) {
  call void @free(ptr %p) ; here
  ret void
}
define void @f() {
  %p = call ptr @malloc(i64 4) ; note
  call void @drop(ptr %p)
  ret void
}
