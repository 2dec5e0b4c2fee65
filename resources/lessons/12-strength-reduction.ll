; Replace dear operations with cheap ones.

; irloom: format 1
; irloom: title Strength reduction
; irloom: task Division and multiplication cost more than a shift or an add. Get the same results without them.
; irloom: task 1. To divide by 4 is to shift right by 2. Double-click the udiv line, in done below, and retype it as an lshr.
; irloom: task 2. %term is 0 at first, and grows by %step in each round. Add a phi that does so, with an add to feed it.
; irloom: task 3. Wire your phi to %sum in place of %term. Then select the mul and press Delete.
; irloom: expect @quarter(4, 6) = 9
; irloom: expect @quarter(10, 7) = 78
; irloom: forbid udiv sdiv
; irloom: forbid mul

define i32 @quarter(i32 %n, i32 %step) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %term = mul i32 %i, %step
  %sum = add i32 %total, %term
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = udiv i32 %sum, 4
  ret i32 %result
}
