; expect returned: i64 1
define i64 @f() {
  %n = call i64 @llvm.experimental.cttz.elts.i64.v4i1(<4 x i1> <i1 false, i1 true, i1 poison, i1 true>, i1 true)
  ret i64 %n
}
