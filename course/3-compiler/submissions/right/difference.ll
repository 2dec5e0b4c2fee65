declare i32 @read_number()
declare void @print_number(i32)

define i32 @main() {
entry:
  %a = call i32 @read_number()
  %b = call i32 @read_number()
  %t1 = sub i32 %a, %b
  %t2 = sub i32 %t1, 1
  call void @print_number(i32 %t2)
  ret i32 0
}
