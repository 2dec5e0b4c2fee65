; Work for constant propagation, value numbering and dead code elimination.
; In the Algorithms menu, play each on the function of its name, and adopt it.

; irloom: format 1
; irloom: expect @constants(3) = 1
; irloom: expect @value_numbering(2, 3, true) = 25
; irloom: expect @value_numbering(2, 3, false) = 16
; irloom: expect @dead_code(4) = 4

; x stays 1 only because never is not reached.
define i32 @constants(i32 %n) {
entry:
  br label %loop

loop:
  %x = phi i32 [ 1, %entry ], [ %y, %latch ]
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = icmp ne i32 %x, 1
  br i1 %odd, label %never, label %latch

never:
  %two = add i32 %x, 1
  br label %latch

latch:
  %y = phi i32 [ %x, %loop ], [ %two, %never ]
  %next = add i32 %i, %y
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %y
}

define i32 @value_numbering(i32 %a, i32 %b, i1 %c) {
entry:
  %sum = add i32 %a, %b
  br i1 %c, label %left, label %right

left:
  %same = add i32 %b, %a
  %p = mul i32 %same, 3
  br label %join

right:
  %q = mul i32 %a, %b
  br label %join

join:
  %m = phi i32 [ %p, %left ], [ %q, %right ]
  %s = phi i32 [ %same, %left ], [ %sum, %right ]
  ; right does not dominate join, so this is not %q.
  %again = mul i32 %a, %b
  %less = sub i32 %again, 1
  %t = add i32 %m, %s
  %r = add i32 %t, %less
  ret i32 %r
}

; total and bigger only keep each other alive.
define i32 @dead_code(i32 %n) {
entry:
  %unused = mul i32 %n, %n
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %bigger, %loop ]
  %bigger = add i32 %total, %i
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret i32 %next
}
