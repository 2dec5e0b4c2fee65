; Variables in stack slots, as a front end writes them.
; Run mem2reg, and the two slots become two phis.

; irloom: format 1
; irloom: expect @gcd(12, 18) = 6
; irloom: expect @gcd(7, 0) = 7

define i32 @gcd(i32 %first, i32 %second) {
entry:
  ; mem2reg looks for allocas in the entry block only.
  %a = alloca i32, align 4
  %b = alloca i32, align 4
  store i32 %first, ptr %a, align 4
  store i32 %second, ptr %b, align 4
  br label %test

test:
  %divisor = load i32, ptr %b, align 4
  %more = icmp ne i32 %divisor, 0
  br i1 %more, label %body, label %done

body:
  %dividend = load i32, ptr %a, align 4
  %rest = urem i32 %dividend, %divisor
  store i32 %divisor, ptr %a, align 4
  store i32 %rest, ptr %b, align 4
  br label %test

done:
  %result = load i32, ptr %a, align 4
  ret i32 %result
}
