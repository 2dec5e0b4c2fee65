; expect returned: double poison
define double @f() {
entry:
  %v = call ninf double @llvm.ldexp.f64.i32(double 1.0, i32 5000)
  ret double %v
}
