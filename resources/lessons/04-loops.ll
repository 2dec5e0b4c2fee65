; Carry values round a loop.

; irloom: format 1
; irloom: title Loops
; irloom: task A loop is an edge that leads back. The phi %i counts from 1 to %n. Make @sum add those numbers up.
; irloom: task 1. Drag another phi into loop, for the total so far. Click its box for %entry, type 0 and press Enter.
; irloom: task 2. Drag an add in below the phis, and wire %phi and %i to it. That is the new total.
; irloom: task 3. Drag %add onto the phi's box for %loop, which carries it into the next round, and onto the ret.
; irloom: expect @sum(1) = 1
; irloom: expect @sum(4) = 10
; irloom: expect @sum(100) = 5050
; irloom: forbid mul alloca

define i32 @sum(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 poison, !irloom.hole !{}
}
