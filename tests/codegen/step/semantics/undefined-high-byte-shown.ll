; expect returned: i16 0x\?\?06
define i16 @f() {
entry:
  %slot = alloca i16
  store i8 6, ptr %slot
  %w = load i16, ptr %slot
  ret i16 %w
}
