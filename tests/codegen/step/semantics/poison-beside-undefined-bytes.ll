; expect returned: .*\{ undef, poison, 7 \}
define { i8, i8, i8 } @f() {
entry:
  %a = alloca { i8, i8, i8 }
  %b = alloca { i8, i8, i8 }
  store { i8, i8, i8 } { i8 poison, i8 poison, i8 7 }, ptr %a
  store i8 undef, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 3, i1 false)
  %v = load { i8, i8, i8 }, ptr %b
  ret { i8, i8, i8 } %v
}
