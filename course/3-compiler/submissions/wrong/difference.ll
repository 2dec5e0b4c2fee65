; The compiler groups subtraction from the right.
declare i32 @read_number()
declare void @print_number(i32)

define i32 @main() {
entry:
  %a = call i32 @read_number()
  %b = call i32 @read_number()
  %t1 = sub i32 %b, 1
  %t2 = sub i32 %a, %t1
  call void @print_number(i32 %t2)
  ret i32 0
}
