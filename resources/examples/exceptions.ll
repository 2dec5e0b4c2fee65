; Throwing and catching, as C++ does it: invoke and landingpad.
; Run @try_divide with 1 and 0 to get -1. The stepper cannot throw, so that call is not pinned.

; irloom: format 1
; irloom: expect @try_divide(42, 6) = 7

; C++'s description of the type int.
@_ZTIi = external constant ptr

define i32 @try_divide(i32 %a, i32 %b) personality ptr @__gxx_personality_v0 {
entry:
  ; A call with two ways out: one for a return, and one for an exception.
  %quotient = invoke i32 @divide(i32 %a, i32 %b)
          to label %returned unwind label %caught

returned:
  ret i32 %quotient

caught:
  %pad = landingpad { ptr, i32 }
          catch ptr @_ZTIi
  %exception = extractvalue { ptr, i32 } %pad, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %code = load i32, ptr %object, align 4
  call void @__cxa_end_catch()
  ret i32 %code
}

define i32 @divide(i32 %a, i32 %b) {
entry:
  %by_zero = icmp eq i32 %b, 0
  br i1 %by_zero, label %throw, label %fine

throw:
  ; throw -1;
  %object = call ptr @__cxa_allocate_exception(i64 4)
  store i32 -1, ptr %object, align 4
  call void @__cxa_throw(ptr %object, ptr @_ZTIi, ptr null)
  unreachable

fine:
  %quotient = sdiv i32 %a, %b
  ret i32 %quotient
}

declare i32 @__gxx_personality_v0(...)

declare ptr @__cxa_allocate_exception(i64)

declare void @__cxa_throw(ptr, ptr, ptr)

declare ptr @__cxa_begin_catch(ptr)

declare void @__cxa_end_catch()
