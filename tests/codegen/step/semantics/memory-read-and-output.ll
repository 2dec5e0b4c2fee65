; expect ub: input or output
declare i32 @putchar(i32)
define i32 @f() memory(read) {
entry:
  %n = call i32 @putchar(i32 65) ; here
  ret i32 0
}
