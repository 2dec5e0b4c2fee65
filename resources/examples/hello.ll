; A string, a declaration and a call.

; irloom: format 1
; irloom: expect @main() = 0

@greeting = private constant [14 x i8] c"Hello, world!\00"

declare i32 @puts(ptr)

define i32 @main() {
entry:
  %written = call i32 @puts(ptr @greeting)
  ret i32 0
}
