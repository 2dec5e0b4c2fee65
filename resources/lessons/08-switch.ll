; Go one of many ways.

; irloom: format 1
; irloom: title Switch
; irloom: task A switch has an edge for each case, and a default. Months 4, 6, 9 and 11 have 30 days, and month 2 has 28.
; irloom: task 1. February is missing. Click the word switch and press + to add a case. Click its number, and make it 2.
; irloom: task 2. Drag the port marked 2, on the lower rim of entry, onto the block february.
; irloom: task 3. The case came with a new block, which nothing needs now. Click its header and press Delete.
; irloom: expect @days(1) = 31
; irloom: expect @days(2) = 28
; irloom: expect @days(11) = 30
; irloom: forbid icmp select

define i32 @days(i32 %month) {
entry:
  switch i32 %month, label %long [
    i32 4, label %short
    i32 6, label %short
    i32 9, label %short
    i32 11, label %short
  ]

long:
  ret i32 31

short:
  ret i32 30

february:
  ret i32 28
}
