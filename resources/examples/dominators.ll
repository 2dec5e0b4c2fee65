; Dominators and frontiers, on a loop with a choice in it.
; In the Algorithms menu, play Dominators and then Dominance frontiers. Drag an edge, and they start again.

; irloom: format 1
; irloom: expect @balance(4) = 2
; irloom: expect @balance(0) = 0

define i32 @balance(i32 %n) {
entry:
  br label %head

; head is in its own frontier.
head:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %sum = phi i32 [ 0, %entry ], [ %new, %join ]
  %done = icmp sge i32 %i, %n
  br i1 %done, label %exit, label %test

test:
  %odd = trunc i32 %i to i1
  br i1 %odd, label %up, label %join

up:
  br label %join

; Its parent is test, and not up.
join:
  %step = phi i32 [ 2, %up ], [ -1, %test ]
  %new = add i32 %sum, %step
  %next = add i32 %i, 1
  br label %head

exit:
  ret i32 %sum
}
