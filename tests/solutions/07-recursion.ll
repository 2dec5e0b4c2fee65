define i32 @fib(i32 %n) {
entry:
  %small = icmp slt i32 %n, 2
  br i1 %small, label %base, label %recurse

base:
  ret i32 %n

recurse:
  %less1 = sub i32 %n, 1
  %less2 = sub i32 %n, 2
  %a = call i32 @fib(i32 %less1)
  %b = call i32 @fib(i32 %less2)
  %sum = add i32 %a, %b
  ret i32 %sum
}
