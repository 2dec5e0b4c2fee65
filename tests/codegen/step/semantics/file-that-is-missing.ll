; expect ub: null, and not an open file
@name = constant [15 x i8] c"no-such-file.x\00"
declare i32 @fgetc(ptr)
@mode = constant [2 x i8] c"r\00"
declare ptr @fopen(ptr, ptr)
define i32 @f() {
entry:
  %file = call ptr @fopen(ptr @name, ptr @mode)
  %c = call i32 @fgetc(ptr %file) ; here
  ret i32 0
}
