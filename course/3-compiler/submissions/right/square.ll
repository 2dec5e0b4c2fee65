declare i32 @read_number()
declare void @print_number(i32)

define i32 @main() {
entry:
  %a = call i32 @read_number()
  %t1 = mul i32 %a, %a
  call void @print_number(i32 %t1)
  ret i32 0
}
