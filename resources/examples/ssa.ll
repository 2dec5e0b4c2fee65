; Which values may be used where, and how to repair a wrong use.
; Turn on the dominator tree. Then wire %doubled to the add in join, and see what Problems offers.

; irloom: format 1
; irloom: expect @adjust(3, true) = 12
; irloom: expect @adjust(3, false) = 8

define i32 @adjust(i32 %x, i1 %twice) {
entry:
  ; entry dominates every block, so %base may be used anywhere below.
  %base = add i32 %x, 1
  br i1 %twice, label %double, label %join

double:
  %doubled = shl i32 %base, 1
  br label %join

join:
  ; A path leads here round double, so %doubled can only come in through a phi.
  %merged = phi i32 [ %base, %entry ], [ %doubled, %double ]
  %result = add i32 %merged, %base
  ret i32 %result
}
