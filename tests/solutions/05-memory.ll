define i32 @limit(i32 %x) {
entry:
  %large = icmp sgt i32 %x, 100
  br i1 %large, label %cap, label %done

cap:
  br label %done

done:
  %result = phi i32 [ 100, %cap ], [ %x, %entry ]
  ret i32 %result
}
