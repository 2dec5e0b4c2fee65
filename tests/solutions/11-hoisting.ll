define i32 @volume(i32 %w, i32 %h, i32 %n) {
entry:
  %area = mul i32 %w, %h
  %padded = mul i32 %area, 2
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %layer = add i32 %padded, %i
  %sum = add i32 %total, %layer
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  ret i32 %sum
}
