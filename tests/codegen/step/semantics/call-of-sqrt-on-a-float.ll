; expect ub: number of 64 bits
declare float @sqrt(float)
define i32 @f() {
entry:
  %v = call float @sqrt(float 4.0) ; here
  ret i32 0
}
