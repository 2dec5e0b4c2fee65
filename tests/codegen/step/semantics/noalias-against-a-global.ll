; expect ub: %p of @bump.*noalias
@g = global i32 0 ; note
define i32 @bump(ptr noalias %p) {
  store i32 1, ptr %p
  %v = load i32, ptr @g ; here
  ret i32 %v
}
define i32 @f() {
entry:
  %v = call i32 @bump(ptr @g)
  ret i32 %v
}
