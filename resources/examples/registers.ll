; More live values than registers.
; In the Algorithms menu, allocate by colouring and by linear scan.
; With K = 3 both spill; find the least K at which they do not.

; irloom: format 1
; irloom: expect @horner(2, 3) = 11

define i32 @horner(i32 %x, i32 %n) {
entry:
  br label %loop

loop:
  ; x and n live long and are seldom
  ; used, so they are cheap to spill.
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %acc = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %j = add i32 %i, 1
  %mul = mul i32 %acc, %x
  %sum = add i32 %mul, %j
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %sum
}
