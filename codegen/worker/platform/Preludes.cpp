#include "codegen/worker/platform/Preludes.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

// In these, `size_t` stands for the integer as wide as a pointer, and `@irloom.host.f` for this machine's `f`.

constexpr const char* apple = R"(
declare void @__assert_fail(ptr, ptr, i32, ptr)
declare void @llvm.memcpy.p0.p0.size_t(ptr, ptr, size_t, i1)
declare size_t @llvm.umin.size_t(size_t, size_t)

define void @__assert_rtn(ptr %function, ptr %file, i32 %line, ptr %text) {
  call void @__assert_fail(ptr %text, ptr %file, i32 %line, ptr %function)
  unreachable
}

define i32 @__maskrune(i32 %c, size_t %mask) {
entry:
  %ascii = icmp ult i32 %c, 128
  %index = select i1 %ascii, i32 %c, i32 128
  %cell = getelementptr %locale, ptr @_DefaultRuneLocale, i32 0, i32 5, i32 %index
  %classes = load i32, ptr %cell
  %slot = alloca size_t
  store size_t %mask, ptr %slot
  %narrow = load i32, ptr %slot
  %found = and i32 %classes, %narrow
  ret i32 %found
}

define void @memset_pattern16(ptr %to, ptr %pattern, size_t %size) {
entry:
  br label %copy
copy:
  %done = phi size_t [ 0, %entry ], [ %next, %copy ]
  %left = sub size_t %size, %done
  %count = call size_t @llvm.umin.size_t(size_t %left, size_t 16)
  %place = getelementptr i8, ptr %to, size_t %done
  call void @llvm.memcpy.p0.p0.size_t(ptr %place, ptr %pattern, size_t %count, i1 false)
  %next = add size_t %done, %count
  %more = icmp ult size_t %next, %size
  br i1 %more, label %copy, label %end
end:
  ret void
}

@seed = internal global i32 1

define void @srand(i32 %seed) {
  store i32 %seed, ptr @seed
  ret void
}

; The minimal standard generator of Park and Miller.
define i32 @rand() {
  %seed = load i32, ptr @seed
  %zero = icmp eq i32 %seed, 0
  %start = select i1 %zero, i32 123459876, i32 %seed
  %wide = zext i32 %start to i64
  %product = mul i64 %wide, 16807
  %rest = urem i64 %product, 2147483647
  %next = trunc i64 %rest to i32
  store i32 %next, ptr @seed
  ret i32 %next
}
)";

constexpr const char* windows = R"(
@stdin = external global ptr
@stdout = external global ptr
@stderr = external global ptr
@streams = internal constant [3 x ptr] [ptr @stdin, ptr @stdout, ptr @stderr]

declare i32 @vfprintf(ptr, ptr, ptr)
declare i32 @vsnprintf(ptr, size_t, ptr, ptr)
declare i32 @vfscanf(ptr, ptr, ptr)
declare i32 @vsscanf(ptr, ptr, ptr)
declare void @__assert_fail(ptr, ptr, i32, ptr)
declare i64 @irloom.host.clock()

define ptr @__acrt_iob_func(i32 %descriptor) {
  %cell = getelementptr ptr, ptr @streams, i32 %descriptor
  %variable = load ptr, ptr %cell
  %stream = load ptr, ptr %variable
  ret ptr %stream
}

define i32 @__stdio_common_vfprintf(i64 %options, ptr %stream, ptr %format, ptr %locale, ptr %list) {
  %count = call i32 @vfprintf(ptr %stream, ptr %format, ptr %list)
  ret i32 %count
}

; Without option 2, for the standard's behaviour, text that does not fit is an error.
define i32 @__stdio_common_vsprintf(i64 %options, ptr %to, size_t %room, ptr %format, ptr %locale, ptr %list) {
  %unlimited = icmp ugt size_t %room, 2147483647
  %most = select i1 %unlimited, size_t 2147483647, size_t %room
  %count = call i32 @vsnprintf(ptr %to, size_t %most, ptr %format, ptr %list)
  %slot = alloca size_t
  store size_t %most, ptr %slot
  %narrow = load i32, ptr %slot
  %fits = icmp sle i32 %count, %narrow
  %option = and i64 %options, 2
  %standard = icmp ne i64 %option, 0
  %measures = icmp eq ptr %to, null
  %either = or i1 %fits, %standard
  %fine = or i1 %either, %measures
  %result = select i1 %fine, i32 %count, i32 -1
  ret i32 %result
}

define i32 @__stdio_common_vfscanf(i64 %options, ptr %stream, ptr %format, ptr %locale, ptr %list) {
  %count = call i32 @vfscanf(ptr %stream, ptr %format, ptr %list)
  ret i32 %count
}

define i32 @__stdio_common_vsscanf(i64 %options, ptr %text, size_t %size, ptr %format, ptr %locale, ptr %list) {
  %count = call i32 @vsscanf(ptr %text, ptr %format, ptr %list)
  ret i32 %count
}

define void @_assert(ptr %text, ptr %file, i32 %line) {
  call void @__assert_fail(ptr %text, ptr %file, i32 %line, ptr null)
  unreachable
}

define internal void @narrow(ptr %to, ptr %wide) {
entry:
  br label %copy
copy:
  %index = phi i32 [ 0, %entry ], [ %next, %copy ]
  %from = getelementptr i16, ptr %wide, i32 %index
  %unit = load i16, ptr %from
  %byte = trunc i16 %unit to i8
  %full = icmp eq i32 %index, 255
  %kept = select i1 %full, i8 0, i8 %byte
  %place = getelementptr i8, ptr %to, i32 %index
  store i8 %kept, ptr %place
  %next = add i32 %index, 1
  %ended = icmp eq i8 %kept, 0
  br i1 %ended, label %end, label %copy
end:
  ret void
}

define void @_wassert(ptr %wideText, ptr %wideFile, i32 %line) {
  %text = alloca [256 x i8]
  %file = alloca [256 x i8]
  call void @narrow(ptr %text, ptr %wideText)
  call void @narrow(ptr %file, ptr %wideFile)
  call void @_assert(ptr %text, ptr %file, i32 %line)
  unreachable
}

; It ticks in milliseconds.
define i32 @clock() {
  %micro = call i64 @irloom.host.clock()
  %milli = sdiv i64 %micro, 1000
  %ticks = trunc i64 %milli to i32
  ret i32 %ticks
}

@seed = internal global i32 1

define void @srand(i32 %seed) {
  store i32 %seed, ptr @seed
  ret void
}

; RAND_MAX is 32767.
define i32 @rand() {
  %seed = load i32, ptr @seed
  %product = mul i32 %seed, 214013
  %next = add i32 %product, 2531011
  store i32 %next, ptr @seed
  %high = lshr i32 %next, 16
  %result = and i32 %high, 32767
  ret i32 %result
}
)";

constexpr const char* narrowLong = R"(
declare i64 @strtoll(ptr, ptr, i32)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare i32 @abs(i32)

define i32 @strtol(ptr %text, ptr %end, i32 %base) {
  %wide = call i64 @strtoll(ptr %text, ptr %end, i32 %base)
  %capped = call i64 @llvm.smin.i64(i64 %wide, i64 2147483647)
  %held = call i64 @llvm.smax.i64(i64 %capped, i64 -2147483648)
  %result = trunc i64 %held to i32
  ret i32 %result
}

define i32 @strtoul(ptr %text, ptr %end, i32 %base) {
  %wide = call i64 @strtoll(ptr %text, ptr %end, i32 %base)
  %size = call i64 @llvm.abs.i64(i64 %wide, i1 false)
  %fits = icmp ule i64 %size, 4294967295
  %narrow = trunc i64 %wide to i32
  %result = select i1 %fits, i32 %narrow, i32 -1
  ret i32 %result
}

define i32 @atol(ptr %text) {
  %result = call i32 @strtol(ptr %text, ptr null, i32 10)
  ret i32 %result
}

define i32 @labs(i32 %number) {
  %result = call i32 @abs(i32 %number)
  ret i32 %result
}
)";

/// The bits of the `_CTYPE_` masks in Apple's ctype.h, above the value of a digit.
unsigned classesOf(char c) {
    const bool isGraphic = llvm::isPrint(c) && c != ' ';
    const std::array holds{llvm::isAlpha(c),    !llvm::isPrint(c),     llvm::isDigit(c), isGraphic,
                           llvm::isLower(c),    llvm::isPunct(c),      llvm::isSpace(c), llvm::isUpper(c),
                           llvm::isHexDigit(c), c == ' ' || c == '\t', llvm::isPrint(c)};
    unsigned classes = llvm::isHexDigit(c) ? llvm::hexDigitValue(c) : 0;
    for (const auto [index, isOfClass] : llvm::enumerate(holds))
        classes |= isOfClass ? 0x100U << index : 0;
    return classes;
}

/// The table that the macros of that header read, as far as they read it.
std::string runeLocale() {
    std::vector<std::string> classes;
    for (unsigned code = 0; code < 256; ++code)
        classes.push_back(sentence("i32 {0}", code < 128 ? classesOf(static_cast<char>(code)) : 0));
    return "%locale = type { [8 x i8], [32 x i8], ptr, ptr, i32, [256 x i32], [2148 x i8] }\n"
           "@_DefaultRuneLocale = global %locale { [8 x i8] zeroinitializer, [32 x i8] zeroinitializer, ptr null, "
           "ptr null, i32 0, [256 x i32] [" +
           llvm::join(classes, ", ") + "], [2148 x i8] undef }, align 8\n";
}

} // namespace

std::string preludeFor(const Abi& abi) {
    std::string text = abi.triple.isOSDarwin() ? runeLocale() + apple : abi.triple.isOSWindows() ? windows : "";
    if (abi.longBits == 32)
        text += narrowLong;
    return text;
}

} // namespace irloom
