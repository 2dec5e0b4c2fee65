; expect returned: i8 18
define i8 @f() {
entry:
  %slot = alloca i16
  store i8 6, ptr %slot
  %w = load i16, ptr %slot
  %m = mul i16 %w, 3
  %r = call i16 @llvm.fshl.i16(i16 %m, i16 %m, i16 8)
  %s = lshr i16 %r, 8
  %v = trunc i16 %s to i8
  ret i8 %v
}
