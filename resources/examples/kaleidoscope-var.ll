; What a Kaleidoscope front end emits for var.
;   def cube(x) var y = x in (y = y * x) * x;
; Run mem2reg to see why a front end need not place phis itself.

; irloom: format 1
; irloom: expect @cube(3) = 27
; irloom: expect @cube(0.5) = 0.125

define double @cube(double %x) {
entry:
  ; Every variable gets a slot, even a parameter, since any of them may be assigned.
  %y = alloca double, align 8
  %x1 = alloca double, align 8
  store double %x, ptr %x1, align 8
  ; var y = x
  %x2 = load double, ptr %x1, align 8
  store double %x2, ptr %y, align 8
  ; y = y * x, whose value is what it stores
  %y3 = load double, ptr %y, align 8
  %x4 = load double, ptr %x1, align 8
  %multmp = fmul double %y3, %x4
  store double %multmp, ptr %y, align 8
  %x5 = load double, ptr %x1, align 8
  %multmp6 = fmul double %multmp, %x5
  ret double %multmp6
}
