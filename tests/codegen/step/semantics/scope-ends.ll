; expect ub: reads %x outside its lifetime
define i32 @f() {
entry:
  %x = alloca i1
  call void @llvm.lifetime.start.p0(ptr %x)
  store i1 true, ptr %x
  call void @llvm.lifetime.end.p0(ptr %x)
  %v = load i1, ptr %x
  br i1 %v, label %end, label %end ; here
end:
  ret i32 0
}
