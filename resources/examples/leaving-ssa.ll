; The swap and lost-copy problems of leaving SSA.
; In the Algorithms menu, play Leaving SSA on each function, and adopt it. The pinned runs still hold.

; irloom: format 1
; irloom: expect @swap(1) = 2
; irloom: expect @swap(2) = 1
; irloom: expect @lost_copy(5) = 4

define i32 @swap(i32 %n) {
entry:
  br label %head

head:
  ; Phis assign all at once. Copied in
  ; turn, a and b would both become b.
  %a = phi i32 [ 1, %entry ], [ %b, %body ]
  %b = phi i32 [ 2, %entry ], [ %a, %body ]
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit

body:
  %next = add i32 %i, 1
  br label %head

exit:
  ret i32 %a
}

define i32 @lost_copy(i32 %n) {
entry:
  br label %loop

loop:
  %x = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %x, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit

exit:
  ; This needs the old x, which a copy
  ; at the end of loop would overwrite.
  ret i32 %x
}
