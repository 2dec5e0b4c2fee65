; Drag instructions in, and wire them up.

; irloom: format 1
; irloom: title A first function
; irloom: task Make @area return its width times its height. The goals tick off below as you go.
; irloom: task 1. Drag mul from Instructions, on the left, into the block named entry. Its two empty boxes are its operands.
; irloom: task 2. Drag %width from the line that starts with define onto the first box, and %height onto the second.
; irloom: task 3. Drag ret into the block too. Click its box, and choose %mul from the list.
; irloom: expect @area(3, 4) = 12
; irloom: expect @area(7, 1) = 7

define i32 @area(i32 %width, i32 %height) {
entry:
  unreachable, !irloom.open !{}
}
