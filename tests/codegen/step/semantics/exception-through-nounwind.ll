; expect ub: marked nounwind
@_ZTIi = external constant ptr
@cleaned = global i32 0
declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
define void @raise() nounwind personality ptr @__gxx_personality_v0 {
entry:
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 40, ptr %e
  invoke void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null) to label %never unwind label %clean
clean:
  %pair = landingpad { ptr, i32 } cleanup
  store i32 2, ptr @cleaned
  resume { ptr, i32 } %pair ; here
never:
  unreachable
}
define i32 @f() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @raise() to label %wrong unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr @_ZTIi
  %e = extractvalue { ptr, i32 } %pair, 0
  %selector = extractvalue { ptr, i32 } %pair, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi)
  %isInt = icmp eq i32 %selector, %id
  br i1 %isInt, label %caught, label %wrong
caught:
  %p = call ptr @__cxa_begin_catch(ptr %e)
  %thrown = load i32, ptr %p
  call void @__cxa_end_catch()
  %mark = load i32, ptr @cleaned
  %sum = add i32 %thrown, %mark
  ret i32 %sum
wrong:
  ret i32 -1
}
