; expect ub: not initialised
define i32 @f() {
entry:
  %slot = alloca i16
  store i8 6, ptr %slot
  %w = load i16, ptr %slot
  %small = icmp ult i16 %w, 100
  br i1 %small, label %end, label %end ; here
end:
  ret i32 0
}
