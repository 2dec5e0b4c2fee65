; expect ub: dereferenceable bundle
define i32 @f() {
entry:
  %x = alloca i32
  store i32 3, ptr %x
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %x, i64 4) ]
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %x, i64 5) ] ; here
  ret i32 0
}
