; @reverse swaps each pair, and then swaps it back.
define void @reverse(ptr %items, i32 %count) {
entry:
  %last = sub i32 %count, 1
  %half = sdiv i32 %count, 2
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %count
  br i1 %more, label %body, label %done

body:
  %place = getelementptr i32, ptr %items, i32 %i
  %item = load i32, ptr %place
  %mirror = sub i32 %last, %i
  %opposite = getelementptr i32, ptr %items, i32 %mirror
  %other = load i32, ptr %opposite
  store i32 %other, ptr %place
  store i32 %item, ptr %opposite
  %next = add i32 %i, 1
  br label %test

done:
  ret void
}

define void @print_all(ptr %items, i32 %count) {
entry:
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %count
  br i1 %more, label %body, label %done

body:
  %place = getelementptr i32, ptr %items, i32 %i
  %item = load i32, ptr %place
  call void @print_number(i32 %item)
  %next = add i32 %i, 1
  br label %test

done:
  ret void
}

declare void @print_number(i32)
