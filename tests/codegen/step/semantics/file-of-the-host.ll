; expect unsupported: cannot touch
@name = constant [8 x i8] c"/bin/sh\00"
@mode = constant [2 x i8] c"r\00"
declare ptr @fopen(ptr, ptr)
define i32 @f() {
entry:
  %file = call ptr @fopen(ptr @name, ptr @mode) ; here
  ret i32 0
}
