; A broken promise, and where it leads.

; irloom: format 1
; irloom: title Poison
; irloom: task nsw promises that an add never overflows. If it does, the result is poison, and to branch on poison is undefined.
; irloom: task 1. @bump should add 1, but stay at 127, the largest i8. Double-click the failing goal, and press F8 to run to the stop.
; irloom: task 2. In the Step panel, press “Go to where it arose”. That selects the line that made the poison.
; irloom: task 3. This code relies on wrapping round, so take the promise back: open the Inspector tab, and untick nsw.
; irloom: expect @bump(5) = 6
; irloom: expect @bump(-1) = 0
; irloom: expect @bump(127) = 127

define i8 @bump(i8 %x) {
entry:
  %next = add nsw i8 %x, 1
  %wrapped = icmp slt i8 %next, %x
  br i1 %wrapped, label %stay, label %grow

stay:
  ret i8 %x

grow:
  ret i8 %next
}
