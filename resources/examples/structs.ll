; getelementptr through an array, a struct and an array again.

; irloom: format 1
; irloom: expect @mark(0, 0) = 70
; irloom: expect @mark(1, 2) = 95

%Student = type { i8, [3 x i32] }

@class = constant [2 x %Student] [%Student { i8 19, [3 x i32] [i32 70, i32 64, i32 81] }, %Student { i8 21, [3 x i32] [i32 88, i32 59, i32 95] }]

; class[student].marks[exam]
define i32 @mark(i64 %student, i64 %exam) {
entry:
  ; The first index steps over whole objects of the type that is named.
  %record = getelementptr %Student, ptr @class, i64 %student
  ; So 0 stays at this one. The next index picks a field, and must be a constant.
  %marks = getelementptr %Student, ptr %record, i64 0, i32 1
  %address = getelementptr i32, ptr %marks, i64 %exam
  %mark = load i32, ptr %address, align 4
  ret i32 %mark
}
