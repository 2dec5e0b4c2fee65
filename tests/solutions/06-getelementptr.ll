%Point = type { i32, i32 }

@corners = constant [3 x %Point] [%Point { i32 10, i32 20 }, %Point { i32 30, i32 40 }, %Point { i32 50, i32 60 }]

define i32 @y_of(ptr %points, i64 %index) {
entry:
  %y = getelementptr %Point, ptr %points, i64 %index, i32 1
  %v = load i32, ptr %y
  ret i32 %v
}
