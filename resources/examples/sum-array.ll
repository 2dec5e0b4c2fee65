; Memory: getelementptr and load.

; irloom: format 1
; irloom: expect @sum([3, 4, 5], 3) = 12

; Run it with [3, 4, 5] and 3.
define i32 @sum(ptr %numbers, i64 %count) {
entry:
  br label %test

test:
  %index = phi i64 [ 0, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %added, %body ]
  %more = icmp ult i64 %index, %count
  br i1 %more, label %body, label %done

body:
  ; only computes an address; the load reads it
  %address = getelementptr i32, ptr %numbers, i64 %index
  %number = load i32, ptr %address, align 4
  %added = add i32 %total, %number
  %next = add i64 %index, 1
  br label %test

done:
  ret i32 %total
}
