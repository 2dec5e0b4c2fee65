; A loop with a line that need only run once.
; Run licm, and watch %scale move to entry while the division stays.

; irloom: format 1
; irloom: expect @scaled_sum(2, 3, 4) = 36
; irloom: expect @scaled_sum(2, 0, 4) = 0

define i32 @scaled_sum(i32 %a, i32 %b, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %total = phi i32 [ 0, %entry ], [ %sum, %latch ]
  ; Invariant, and safe to run at any time.
  %scale = mul i32 %a, %b
  %divides = icmp ne i32 %b, 0
  br i1 %divides, label %divide, label %latch

divide:
  ; Invariant too, but above its test it could divide by zero.
  %ratio = udiv i32 %a, %b
  br label %latch

latch:
  %extra = phi i32 [ 0, %loop ], [ %ratio, %divide ]
  %term = mul i32 %scale, %i
  %both = add i32 %term, %extra
  %sum = add i32 %total, %both
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 %sum
}
