; expect ub: %lld in the format needs 64 bits
declare i32 @printf(ptr, ...)
@format = constant [5 x i8] c"%lld\00"
define i32 @f() {
entry:
  %n = call i32 (ptr, ...) @printf(ptr @format, i32 1) ; here
  ret i32 0
}
