; Branches inside a loop, joined by a phi.

; irloom: format 1
; irloom: expect @collatz(1) = 0
; irloom: expect @collatz(27) = 111

; How many steps it takes to get from n to 1.
define i32 @collatz(i64 %n) {
entry:
  br label %test

test:
  %value = phi i64 [ %n, %entry ], [ %next, %join ]
  %steps = phi i32 [ 0, %entry ], [ %counted, %join ]
  %finished = icmp ule i64 %value, 1
  br i1 %finished, label %done, label %choose

choose:
  %is_odd = trunc i64 %value to i1
  br i1 %is_odd, label %odd, label %even

odd:
  %tripled = mul i64 %value, 3
  %grown = add i64 %tripled, 1
  br label %join

even:
  %halved = lshr i64 %value, 1
  br label %join

join:
  %next = phi i64 [ %grown, %odd ], [ %halved, %even ]
  %counted = add i32 %steps, 1
  br label %test

done:
  ret i32 %steps
}
