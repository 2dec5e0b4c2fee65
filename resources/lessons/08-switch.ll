; Go one of many ways.

; irloom: format 1
; irloom: title Switch
; irloom: task A switch has an edge for each case, and a default. Months 4, 6, 9 and 11 have 30 days, and month 2 has 28.
; irloom: task 1. Two cases are missing. Click the word switch and press + to add one, then click its number and change it.
; irloom: task 2. Drag the new case's port, on the lower rim of entry, onto the right block. Do the same for the other.
; irloom: task 3. Delete any unfinished block that is left over: click its header and press Delete.
; irloom: expect @days(1) = 31
; irloom: expect @days(2) = 28
; irloom: expect @days(9) = 30
; irloom: expect @days(11) = 30
; irloom: forbid icmp select

define i32 @days(i32 %month) {
entry:
  switch i32 %month, label %long [
    i32 4, label %short
    i32 6, label %short
    i32 9, label %short
  ]

long:
  ret i32 31

short:
  ret i32 30

february:
  ret i32 28
}
