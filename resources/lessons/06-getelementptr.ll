; Compute an address, then load from it.

; irloom: format 1
; irloom: title Addresses with getelementptr
; irloom: task getelementptr computes an address and reads nothing. Make @y_of return the y of the point at %index.
; irloom: task 1. Double-click inside entry, type this and press Enter: %y = getelementptr %Point, ptr %points, i64 %index, i32 1
; irloom: task The first index steps over whole points, each { x, y }. The second picks a field, counting from 0.
; irloom: task 2. On the next lines, load an i32 from %y, as in %v = load i32, ptr %y, then ret i32 %v. Tab completes names.
; irloom: expect @y_of(@corners, 0) = 20
; irloom: expect @y_of(@corners, 2) = 60
; irloom: require getelementptr load

%Point = type { i32, i32 }

@corners = constant [3 x %Point] [%Point { i32 10, i32 20 }, %Point { i32 30, i32 40 }, %Point { i32 50, i32 60 }]

define i32 @y_of(ptr %points, i64 %index) {
entry:
  unreachable, !irloom.open !{}
}
