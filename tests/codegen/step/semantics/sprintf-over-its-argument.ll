; expect ub: writes over a string that it also reads
@format = constant [5 x i8] c"x %s\00"
@text = global [8 x i8] c"ab\00\00\00\00\00\00"
declare i32 @sprintf(ptr, ptr, ...)
define i32 @f() {
  %n = call i32 (ptr, ptr, ...) @sprintf(ptr @text, ptr @format, ptr @text) ; here
  ret i32 %n
}
