; expect ub: reads @g during a call of @get
@g = global i32 0 ; note
define i32 @get(ptr %p) memory(argmem: read) {
  %fine = load i32, ptr %p
  %v = load i32, ptr @g ; here
  ret i32 %v
}
define i32 @f() {
entry:
  %v = call i32 @get(ptr @g)
  ret i32 %v
}
