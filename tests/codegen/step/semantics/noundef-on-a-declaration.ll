; expect ub: noundef
define i32 @f() {
entry:
  %n = call i32 @llvm.ctpop.i32(i32 noundef poison) ; here
  ret i32 0
}
