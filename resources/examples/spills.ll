; From IR to machine code: instruction selection, and a value that is spilled.
; Choose Optimise > Machine Code, Step by Step, for x86_64, and click the lines of the IR.
; Then choose aarch64, where some floating-point registers survive a call, and the spill is gone.

; irloom: format 1
; irloom: expect @sum_of_squares([1, 2, 3], 3) = 275.0
; irloom: expect @sum_of_squares([0], 1) = 1.0

define double @sum_of_squares(ptr %values, i64 %n) {
entry:
  br label %loop

loop:
  ; Phi elimination makes copies of these, and coalescing removes most of the copies.
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi double [ 0.0, %entry ], [ %sum, %loop ]
  ; Selection folds the address into the load, and makes one lea of the mul and the add.
  %place = getelementptr i32, ptr %values, i64 %i
  %value = load i32, ptr %place
  %fourfold = mul i32 %value, 4
  %odd = add i32 %fourfold, 1
  ; On x86_64 Linux a call may overwrite every floating-point register, so %total waits on the stack.
  %square = call double @square(i32 %odd)
  %sum = fadd double %total, %square
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret double %sum
}

define double @square(i32 %x) {
entry:
  %real = sitofp i32 %x to double
  %product = fmul double %real, %real
  ret double %product
}
