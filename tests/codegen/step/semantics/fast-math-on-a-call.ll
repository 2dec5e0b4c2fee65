; expect returned: double poison
define double @huge() {
  ret double 0x7FF0000000000000
}
define double @f() {
entry:
  %v = call ninf double @huge()
  ret double %v
}
