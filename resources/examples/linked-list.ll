; A list on the heap, and a pointer that is left dangling.

; irloom: format 1
; irloom: expect @main() = 3

%Node = type { i32, ptr }

; Press Step, open the Memory tab, and go on with F10.
define i32 @main() {
entry:
  %head = alloca ptr
  store ptr null, ptr %head
  call void @push(ptr %head, i32 1)
  call void @push(ptr %head, i32 2)
  call void @push(ptr %head, i32 3)
  %first = load ptr, ptr %head
  %value = load i32, ptr %first
  ; Now %head dangles, and nothing leads to the other two nodes.
  call void @free(ptr %first)
  ret i32 %value
}

define void @push(ptr %head, i32 %value) {
entry:
  ; A fresh block is uninitialised, and shows as hatched.
  %node = call ptr @malloc(i64 16)
  store i32 %value, ptr %node
  %next = getelementptr %Node, ptr %node, i64 0, i32 1
  %rest = load ptr, ptr %head
  store ptr %rest, ptr %next
  store ptr %node, ptr %head
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
