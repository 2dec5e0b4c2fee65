; Variables on the stack, and the pass that removes them.

; irloom: format 1
; irloom: title Memory and mem2reg
; irloom: task A front end avoids phis by giving each variable a stack slot: alloca makes it, store writes it, load reads it.
; irloom: task 1. @limit should return at most 100, but the block cap is empty. Drag a store into it, with 100 and %slot as operands.
; irloom: task 2. When both calls pass, choose Pipeline… from the Optimise menu, type mem2reg and press Enter.
; irloom: task 3. See how the pass turns the slot into a phi, then press Adopt to keep that.
; irloom: expect @limit(42) = 42
; irloom: expect @limit(250) = 100
; irloom: forbid alloca load store

define i32 @limit(i32 %x) {
entry:
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  %large = icmp sgt i32 %x, 100
  br i1 %large, label %cap, label %done

cap:
  br label %done

done:
  %result = load i32, ptr %slot, align 4
  ret i32 %result
}
