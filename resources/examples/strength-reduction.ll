; Dear operations, and the cheap ones that can replace them.
; Run instcombine on the first function, and loop-reduce on the second with "For this machine" ticked.

; irloom: format 1
; irloom: expect @mix(100) = 829
; irloom: expect @column_sum([1, 2, 3, 4, 5, 6], 3, 2) = 9

; With a power of two, these become shl, lshr and and.
define i32 @mix(i32 %x) {
entry:
  %times8 = mul i32 %x, 8
  %quarter = udiv i32 %x, 4
  %rest = urem i32 %x, 16
  %part = add i32 %times8, %quarter
  %result = add i32 %part, %rest
  ret i32 %result
}

define i32 @column_sum(ptr %matrix, i64 %rows, i64 %width) {
entry:
  br label %loop

loop:
  %row = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  ; Grows by %width in each round, so a phi and an add can do its work.
  %offset = mul i64 %row, %width
  %address = getelementptr i32, ptr %matrix, i64 %offset
  %cell = load i32, ptr %address, align 4
  %sum = add i32 %total, %cell
  %next = add i64 %row, 1
  %more = icmp ult i64 %next, %rows
  br i1 %more, label %loop, label %done

done:
  ret i32 %sum
}
