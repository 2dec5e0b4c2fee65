#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;

/// The JIT against a native build of the same source.
class NativeLikeness : public CliFixture {
protected:
    void expectAsNative(const QString& name, const QByteArray& source, const std::string& output) const {
        write(name, source);
        const Finished built =
            execute("/usr/bin/env",
                    {"PATH=/usr/bin", name.endsWith(".c") ? C_COMPILER : CXX_COMPILER, "-w", name, "-o", "native"});
        ASSERT_EQ(built.status, 0) << built.err;
        const Finished native = execute(path("native"), {});
        const Finished ours = irloom({"run", name});
        EXPECT_EQ(native.out, output);
        EXPECT_EQ(ours.out, output) << ours.err;
        EXPECT_EQ(ours.status, native.status) << ours.err;
    }
};

TEST_F(NativeLikeness, HooksAndIfuncsRunInTheirOrder) {
    expectAsNative("p.c", R"(int printf(const char*, ...);
static void a(void) { printf("a"); } static void b(void) { printf("b"); } static void c(void) { printf("c"); }
__attribute__((section(".init_array"), used)) static void (*late)(void) = b;
__attribute__((section(".init_array.00200"), used)) static void (*early)(void) = a;
__attribute__((section(".fini_array"), used)) static void (*last)(void) = c;
static int triple(int n) { return 3 * n; }
static void* choose(void) { return triple; }
int scale(int) __attribute__((ifunc("choose")));
int (*kept)(int) = scale;
int main(void) { printf("%d", scale(2) + kept(1)); return 0; })",
                   "ab9c");
    EXPECT_EQ(irloom({"run", "p.c", "--engine", "step"}).out, "ab9c");
}

TEST_F(NativeLikeness, TheLibraryUsesTheProgramsOwnMalloc) {
    expectAsNative("p.c", R"(#include <stdio.h>
#include <string.h>
static _Alignas(16) char heap[1 << 16]; static size_t used;
void* malloc(size_t size) { char* block = heap + used; used += (size + 15) & -16ul; return block; }
void free(void* block) {}
int main(void) { char* copy = strdup("own"); printf("%s %d", copy, copy >= heap && copy < heap + sizeof heap); })",
                   "own 1");
    EXPECT_THAT(irloom({"run", "p.c", "--engine", "step"}).err, HasSubstr("the module's own @malloc"));
}

TEST_F(NativeLikeness, CxxHasItsStringsThreadLocalsAndOwnNew) {
    expectAsNative("p.cpp", R"(#include <cstdlib>
#include <iostream>
#include <mutex>
#include <string>
#include <thread>
static int live;
void* operator new(std::size_t size) { ++live; return std::malloc(size); }
void operator delete(void* block) noexcept { --live; std::free(block); }
thread_local int own = 1;
int main() {
    std::string text = std::string(40, 'x') + "y";
    std::cout << live << text.size();
    std::once_flag flag;
    std::thread([&] { own = 5; std::call_once(flag, [] { std::cout << own; }); }).join();
    std::call_once(flag, [] { std::cout << "again"; });
    std::cout << own;
})",
                   "14151");
}

TEST_F(NativeLikeness, OtherThreadsOutliveMain) {
    expectAsNative("p.c", R"(#include <pthread.h>
#include <stdio.h>
static pthread_t first;
static void* work(void* unused) { pthread_join(first, 0); printf("after"); return 0; }
int main(void) { pthread_t other; first = pthread_self(); pthread_create(&other, 0, work, 0); pthread_exit(0); })",
                   "after");
}

TEST_F(NativeLikeness, TheWorkersOwnLibrariesAreOutOfReach) {
    write("p.ll",
          "declare ptr @LLVMContextCreate()\ndefine i32 @main() {\ncall ptr @LLVMContextCreate()\nret i32 0\n}");
    EXPECT_THAT(irloom({"run", "p.ll"}).err, HasSubstr("defines @LLVMContextCreate"));
}

TEST_F(NativeLikeness, LargeValuesAndEndlessTailCallsRun) {
    write("p.ll", R"(%big = type { i8, [90000 x i32] }
@a = global %big zeroinitializer
@b = global %big zeroinitializer
define i32 @down(i32 %n, i32 %result) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %on
on:
  %m = sub i32 %n, 1
  %r = musttail call i32 @down(i32 %m, i32 %result)
  ret i32 %r
end:
  ret i32 %result
}
define i32 @main() {
  store i32 4, ptr getelementptr (%big, ptr @a, i32 0, i32 1, i32 7)
  %all = load %big, ptr @a
  store %big zeroinitializer, ptr @a
  store %big %all, ptr @b
  %x = extractvalue %big %all, 1, 7
  %y = load i32, ptr getelementptr (%big, ptr @b, i32 0, i32 1, i32 7)
  %sum = add i32 %x, %y
  %r = call i32 @down(i32 1000000, i32 %sum)
  ret i32 %r
})");
    EXPECT_EQ(irloom({"run", "p.ll"}).status, 8);
    EXPECT_EQ(irloom({"run", "p.ll", "--engine", "step"}).status, 8);
}

} // namespace

} // namespace irloom
