; expect returned: <2 x i32> <3, 9>
define <2 x i32> @f() {
entry:
  %x = alloca i32
  store i32 3, ptr %x
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %x, <2 x i1> <i1 true, i1 false>, <2 x i32> <i32 8, i32 9>)
  ret <2 x i32> %v
}
