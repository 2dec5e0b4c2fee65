; One choice, made with a phi and with a select.
; Run simplifycfg, and the first function becomes the second.

; irloom: format 1
; irloom: expect @distance(3, 10) = 7
; irloom: expect @distance(10, 3) = 7
; irloom: expect @distance_by_select(3, 10) = 7

define i32 @distance(i32 %a, i32 %b) {
entry:
  %rising = icmp slt i32 %a, %b
  br i1 %rising, label %up, label %down

up:
  %gain = sub i32 %b, %a
  br label %join

down:
  %loss = sub i32 %a, %b
  br label %join

join:
  ; Takes the value that is paired with the block that control came from.
  %result = phi i32 [ %gain, %up ], [ %loss, %down ]
  ret i32 %result
}

; Computes both, and keeps one.
define i32 @distance_by_select(i32 %a, i32 %b) {
entry:
  %rising = icmp slt i32 %a, %b
  %gain = sub i32 %b, %a
  %loss = sub i32 %a, %b
  %result = select i1 %rising, i32 %gain, i32 %loss
  ret i32 %result
}
