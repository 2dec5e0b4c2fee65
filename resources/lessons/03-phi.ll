; Choose a value by where control came from.

; irloom: format 1
; irloom: title Phi
; irloom: task A value is assigned only once, so where two paths join, a phi picks one by the block that control came from.
; irloom: task 1. Make @abs return the size of %x. Drag phi into join: it gets an entry for each edge that leads there.
; irloom: task 2. Click each of its boxes, and choose what the result is when control comes from the block named beside it.
; irloom: task 3. Drag %phi onto the box of the ret.
; irloom: expect @abs(-7) = 7
; irloom: expect @abs(4) = 4
; irloom: require phi

define i32 @abs(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %flip, label %join

flip:
  %flipped = sub i32 0, %x
  br label %join

join:
  ret i32 poison, !irloom.hole !{}
}
