#pragma once

namespace irloom {

/// Adds `a * b` up `n` times, with its variables in memory.
inline constexpr const char* sumInMemory = R"(; irloom: format 1
; irloom: expect @sum(3, 4, 5) = 60
; Multiplies the slow way.
define i32 @sum(i32 %n, i32 %a, i32 %b) {
entry:
  %i.addr = alloca i32
  %total.addr = alloca i32
  store i32 0, ptr %i.addr
  store i32 0, ptr %total.addr
  br label %test
test:
  %i = load i32, ptr %i.addr
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %product = mul i32 %a, %b ; the same each round
  %total = load i32, ptr %total.addr ; goes with its load
  %bigger = add i32 %total, %product
  store i32 %bigger, ptr %total.addr
  %next = add i32 %i, 1
  store i32 %next, ptr %i.addr
  br label %test
done:
  %result = load i32, ptr %total.addr
  ret i32 %result
}

define internal void @unused() {
  ret void
}
)";

/// Natively false for the largest `%x`, until a pass relies on `nsw`.
inline constexpr const char* signedOverflow = R"(define i32 @grows(i32 %x) {
entry:
  %slot = alloca i32
  %next = add nsw i32 %x, 1
  store volatile i32 %next, ptr %slot
  %unused = mul i32 %x, 3
  %kept = call i32 @same(i32 %next)
  %greater = icmp sgt i32 %kept, %x
  br i1 %greater, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

define i32 @same(i32 %v) {
  ret i32 %v
}
)";

/// Keeps loop-unroll busy for minutes.
inline constexpr const char* endlessToUnroll = R"(define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 900000
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 900000}
)";

} // namespace irloom
