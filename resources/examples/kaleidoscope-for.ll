; What a Kaleidoscope front end emits for for.
;   def stars(n) for i = 1, i < n, 1 in putchard(42);

; irloom: format 1
; irloom: expect @stars(5) = 0

define double @stars(double %n) {
entry:
  br label %loop

loop:
  %i = phi double [ 1.000000e+00, %entry ], [ %nextvar, %loop ]
  ; The body comes before the test, so it always runs once.
  %calltmp = call double @putchard(double 4.200000e+01)
  %nextvar = fadd double %i, 1.000000e+00
  %cmptmp = fcmp ult double %i, %n
  %booltmp = uitofp i1 %cmptmp to double
  %loopcond = fcmp one double %booltmp, 0.000000e+00
  br i1 %loopcond, label %loop, label %afterloop

afterloop:
  ; The value of a for is always 0.
  ret double 0.000000e+00
}

; irloom supplies putchard and printd.
declare double @putchard(double)
