; A counter that threads can share: atomicrmw, and a cmpxchg loop.

; irloom: format 1
; irloom: expect @multiply(3) = 21
; irloom: expect @take_ticket() = 7

@counter = global i32 7, align 4

; No atomicrmw multiplies, so this tries until no other thread has come between its read and its write.
define i32 @multiply(i32 %factor) {
entry:
  %first = load atomic i32, ptr @counter monotonic, align 4
  br label %try

try:
  %old = phi i32 [ %first, %entry ], [ %seen, %try ]
  %new = mul i32 %old, %factor
  ; Writes only if the counter still holds %old. Gives what it held, and whether it wrote.
  %pair = cmpxchg ptr @counter, i32 %old, i32 %new seq_cst monotonic, align 4
  %seen = extractvalue { i32, i1 } %pair, 0
  %wrote = extractvalue { i32, i1 } %pair, 1
  br i1 %wrote, label %done, label %try

done:
  ret i32 %new
}

; Adds in one indivisible step, and gives the value from before.
define i32 @take_ticket() {
entry:
  %ticket = atomicrmw add ptr @counter, i32 1 seq_cst, align 4
  ret i32 %ticket
}
