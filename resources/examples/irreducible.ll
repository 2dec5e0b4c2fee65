; A cycle with two ways in, which is no natural loop.
; Compare the overlays for loops and for cycles. Then run fix-irreducible.

; irloom: format 1
; irloom: expect @last_player(5, true) = 1
; irloom: expect @last_player(4, true) = 2
; irloom: expect @last_player(5, false) = 2

; Two players take a stone in turn. Which takes the last?
define i32 @last_player(i32 %stones, i1 %one_starts) {
entry:
  ; Either block can come first, so neither dominates the other, and the cycle has no header.
  br i1 %one_starts, label %one, label %two

one:
  %before_one = phi i32 [ %stones, %entry ], [ %after_two, %two ]
  %after_one = sub i32 %before_one, 1
  %one_goes_on = icmp sgt i32 %after_one, 0
  br i1 %one_goes_on, label %two, label %done

two:
  %before_two = phi i32 [ %stones, %entry ], [ %after_one, %one ]
  %after_two = sub i32 %before_two, 1
  %two_goes_on = icmp sgt i32 %after_two, 0
  br i1 %two_goes_on, label %one, label %done

done:
  %player = phi i32 [ 1, %one ], [ 2, %two ]
  ret i32 %player
}
