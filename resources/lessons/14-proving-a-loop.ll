; Optimise a loop, and have it proved for any number of rounds.

; irloom: format 1
; irloom: title Proving a loop
; irloom: task @tgt divides in every round, as @src does. After each edit, the badge below says whether it is still right.
; irloom: task 1. Drag the udiv up into entry. The calls still pass, but the badge finds an input for which that is wrong.
; irloom: task 2. Press “Step both” to see why, and close that. Then drag the udiv to where it runs only if the loop does.
; irloom: expect @tgt(3, 10, 2) = 15
; irloom: expect @tgt(0, 10, 2) = 0
; irloom: refines @tgt @src
; irloom: forbid udiv in loops
; irloom: solve @tgt

define i32 @tgt(i32 noundef %n, i32 noundef %a, i32 noundef %b) {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %done, label %ready

ready:
  br label %loop

loop:
  %i = phi i32 [ 0, %ready ], [ %next, %loop ]
  %total = phi i32 [ 0, %ready ], [ %sum, %loop ]
  %share = udiv i32 %a, %b
  %sum = add i32 %total, %share
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = phi i32 [ 0, %entry ], [ %sum, %loop ]
  ret i32 %result
}

define i32 @src(i32 noundef %n, i32 noundef %a, i32 noundef %b) {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %done, label %ready

ready:
  br label %loop

loop:
  %i = phi i32 [ 0, %ready ], [ %next, %loop ]
  %total = phi i32 [ 0, %ready ], [ %sum, %loop ]
  %share = udiv i32 %a, %b
  %sum = add i32 %total, %share
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = phi i32 [ 0, %entry ], [ %sum, %loop ]
  ret i32 %result
}
