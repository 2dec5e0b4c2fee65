; What a Kaleidoscope front end emits for if.
;   def smaller(a b) if a < b then a else b;

; irloom: format 1
; irloom: expect @smaller(2, 5) = 2
; irloom: expect @smaller(1.5, -1) = -1

define double @smaller(double %a, double %b) {
entry:
  ; The language has only doubles, so < gives 0.0 or 1.0, and if compares that with 0.0.
  %cmptmp = fcmp ult double %a, %b
  %booltmp = uitofp i1 %cmptmp to double
  %ifcond = fcmp one double %booltmp, 0.000000e+00
  br i1 %ifcond, label %then, label %else

then:
  br label %ifcont

else:
  br label %ifcont

ifcont:
  ; if is an expression, and this is its value.
  %iftmp = phi double [ %a, %then ], [ %b, %else ]
  ret double %iftmp
}
