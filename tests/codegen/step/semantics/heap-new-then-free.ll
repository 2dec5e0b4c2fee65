; expect ub: came from new.., and needs delete
declare ptr @_Znam(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %p = call ptr @_Znam(i64 8) ; note
  call void @free(ptr %p) ; here
  ret i32 0
}
