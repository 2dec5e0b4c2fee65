define i32 @tgt(i32 noundef %n, i32 noundef %a, i32 noundef %b) {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %done, label %ready

ready:
  %share = udiv i32 %a, %b
  br label %loop

loop:
  %i = phi i32 [ 0, %ready ], [ %next, %loop ]
  %total = phi i32 [ 0, %ready ], [ %sum, %loop ]
  %sum = add i32 %total, %share
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = phi i32 [ 0, %entry ], [ %sum, %loop ]
  ret i32 %result
}
