; A coroutine that counts. Each time it is resumed it prints the next number, and suspends again.
; Run @main. Then optimise with O0, and watch coro-split cut @count into three functions.

@format = private constant [4 x i8] c"%d\0A\00"

define ptr @count(i32 %first) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  ; The frame holds what must outlive a suspension: here, %n.
  %size = call i64 @llvm.coro.size.i64()
  %frame = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %frame)
  br label %loop

loop:
  %n = phi i32 [ %first, %entry ], [ %next, %resumed ]
  %printed = call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ; Gives 0 when resumed and 1 when destroyed. The default edge is the way out to the caller.
  %why = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %why, label %suspended [
    i8 0, label %resumed
    i8 1, label %destroyed
  ]

resumed:
  %next = add i32 %n, 1
  br label %loop

destroyed:
  %memory = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %memory)
  br label %suspended

suspended:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
entry:
  %handle = call ptr @count(i32 4)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
