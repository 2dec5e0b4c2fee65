; It uses a value that it never defines.
declare i32 @read_number()
declare void @print_number(i32)

define i32 @main() {
entry:
  call void @print_number(i32 1)
  ret i32 %t1
}
