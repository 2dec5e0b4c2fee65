; Move what never changes out of a loop.

; irloom: format 1
; irloom: title Hoisting out of a loop
; irloom: task A line whose operands are the same in every round is loop-invariant, and need only run once, before the loop.
; irloom: task 1. Choose Loops from Overlays in the tool bar, to see which blocks repeat.
; irloom: task 2. Drag each invariant line by its opcode into entry, above the br. Keep each value above its uses.
; irloom: task Then try to move %layer too, see what the Problems tab says, and undo. The pass licm hoists in just this way.
; irloom: expect @volume(2, 3, 1) = 12
; irloom: expect @volume(4, 5, 10) = 445
; irloom: forbid mul in loops
; irloom: require add in loops

define i32 @volume(i32 %w, i32 %h, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %area = mul i32 %w, %h
  %padded = mul i32 %area, 2
  %layer = add i32 %padded, %i
  %sum = add i32 %total, %layer
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 %sum
}
