define i32 @quarter(i32 %n, i32 %step) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %term = phi i32 [ 0, %entry ], [ %grown, %loop ]
  %grown = add i32 %term, %step
  %sum = add i32 %total, %term
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = lshr i32 %sum, 2
  ret i32 %result
}
