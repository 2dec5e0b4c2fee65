; expect ub: freed long ago
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @f() {
entry:
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  br label %churn
churn:
  %i = phi i32 [ 0, %entry ], [ %next, %churn ]
  %q = call ptr @malloc(i64 8)
  call void @free(ptr %q)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 5000
  br i1 %more, label %churn, label %done
done:
  store i32 1, ptr %p ; here
  ret i32 0
}
