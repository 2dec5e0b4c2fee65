#include "tests/cli/CliFixture.h"

#include <QDir>
#include <QJsonArray>
#include <QStandardPaths>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* callsTwice = R"(declare i32 @twice(i32)
define i32 @main() {
  %r = call i32 @twice(i32 21)
  ret i32 %r
}
)";

/// The parameter is the engine.
class Programs : public CliFixture, public testing::WithParamInterface<const char*> {
protected:
    Programs() {
        QDir(path(".")).mkdir("lib");
        write("main.ll", callsTwice);
    }
    Finished run(const QStringList& arguments) const {
        return irloom(QStringList{"run", "--engine", GetParam()} + arguments);
    }
};

TEST_P(Programs, LinksIrBitcodeCAndCpp) {
    write("lib/factor.h", "#define FACTOR (ONE + 1)\n");
    write("twice.c", "#include <factor.h>\nint product(int, int);\nint twice(int x) { return product(x, FACTOR); }\n");
    write("product.cpp", R"(extern "C" int offset; extern "C" int product(int a, int b) { return a * b + offset; })");
    write("offset.ll", "@offset = global i32 1\n");
    ASSERT_EQ(irloom({"export", "offset.ll", "-o", "offset.bc"}).status, 0);
    EXPECT_EQ(run({"offset.bc", "main.ll", "-I", "lib", "twice.c", "-DONE=1", "product.cpp", "-lm"}).status, 43);
    EXPECT_EQ(irloom({"check", "twice.c", "-Ilib", "-D", "ONE"}).status, 0);
    EXPECT_EQ(irloom({"check", "twice.c"}).status, 1);
}

TEST_P(Programs, ArgumentsFollowTheFiles) {
    write("count.c", "int main(int argc, char** argv) { return argc; }");
    write("other.ll", "");
    EXPECT_EQ(run({"count.c", "other.ll", "word", "not-a-file.ll"}).status, 3);
    EXPECT_EQ(run({"count.c", "other.ll", "--", "other.ll"}).status, 2);
}

TEST_P(Programs, DirectivesAreRelativeTransitiveAndMayLoop) {
    write("main.ll", QByteArray("; irloom: link lib/a.ll\n; irloom: link \"./lib/a.ll\"\n") + callsTwice);
    write("lib/a.ll", "; irloom: link ../main.ll\n; irloom: link b c.c ; the runtime\n");
    write("lib/b c.c", "int twice(int x) { return 2 * x; }");
    EXPECT_EQ(run({"main.ll", "lib/b c.c"}).status, 42);
    EXPECT_EQ(run({path("main.ll")}).status, 42);
}

TEST_P(Programs, ADirectiveLoadsNoNativeCode) {
    write("twice.c", "int twice(int x) { return 2 * x; }");
    ASSERT_EQ(execute(C_COMPILER, {"-c", "twice.c", "-o", "object.ll"}).status, 0);
    for (const auto& [name, cause] :
         {std::pair{"object.ll", "native code"}, {"absent.c", "No such file"}, {"", "Name one"}}) {
        write("main.ll", QByteArray("\n; irloom: link ") + name + "\n" + callsTwice);
        const Finished finished = run({"main.ll"});
        EXPECT_EQ(finished.status, 125);
        EXPECT_THAT(finished.err, testing::AllOf(StartsWith("main.ll:2:1: error: Cannot link"), HasSubstr(cause)));
    }
}

TEST_P(Programs, PrivateAndWeakSymbolsAreLinkedAsALinkerWould) {
    write("a.ll", R"(define internal i32 @own() { ret i32 1 }
        define weak i32 @soft() { ret i32 10 }
        declare i32 @late()
        define i32 @main() {
          %own = call i32 @own()
          %soft = call i32 @soft()
          %late = call i32 @late()
          %some = add i32 %own, %soft
          %all = add i32 %some, %late
          ret i32 %all
        })");
    write("b.ll", "define i32 @soft() { ret i32 20 } define linkonce_odr i32 @shared() { ret i32 100 }\n"
                  "define i32 @own() { ret i32 2 } define internal i32 @unused() { ret i32 7 }");
    write("c.ll", "declare i32 @shared() define i32 @late() { %r = call i32 @shared() ret i32 %r }");
    EXPECT_EQ(run({"a.ll", "b.ll", "c.ll"}).status, 121);
    EXPECT_EQ(run({"a.ll", "b.ll", "c.ll", "--function", "own"}).out, "i32 1\n");
    EXPECT_EQ(run({"a.ll", "b.ll", "c.ll", "--function", "unused"}).out, "i32 7\n");
}

TEST_P(Programs, AFaultNamesItsFileAndLine) {
    write("twice.c", "int* nowhere;\nint twice(int x) {\n  return *nowhere;\n}\n");
    write("twice.ll", "\ndefine i32 @twice(i32 %x) {\n\n  %r = load i32, ptr null\n  ret i32 %r\n}\n");
    write("lib/inline.h", "\nstatic int get(int* p) { return *p; }\n");
    write("header.c", "#include \"lib/inline.h\"\n\n\nint twice(int x) { return get(0); }\n");
    ASSERT_EQ(irloom({"export", "twice.ll", "-o", "twice.bc"}).status, 0);
    EXPECT_THAT(run({"main.ll", "twice.c"}).err, StartsWith("twice.c:3:1: error: "));
    EXPECT_THAT(run({"main.ll", "twice.bc"}).err, StartsWith("twice.bc: error: "));
    EXPECT_THAT(run({"main.ll", "header.c"}).err, StartsWith("lib/inline.h:2:1: error: "));
    const QJsonObject json = run({"main.ll", "twice.ll", "--json"}).json();
    EXPECT_EQ(json["file"], "twice.ll");
    EXPECT_EQ(json["line"], 4);
}

TEST_P(Programs, AnErrorInALinkedFileIsPlacedThere) {
    write("broken.ll", "define i32 @twice(i32 %x) {\n  ret i32 %y\n}\n");
    write("broken.c", "\nint twice(int x) { return y; }\n");
    write("foreign.ll", "target triple = \"wasm32-unknown-wasi\"\n");
    write("empty.c", "");
    EXPECT_THAT(run({"main.ll", "broken.ll"}).err, StartsWith("broken.ll:2:"));
    EXPECT_THAT(run({"main.ll", "broken.c"}).err, StartsWith("broken.c:2:"));
    EXPECT_THAT(run({"main.ll", "empty.c", "foreign.ll"}).err, HasSubstr("foreign.ll is for wasm32"));
}

TEST_P(Programs, AFileForAnotherMachineIsLinkedOnlyIfItPassesArgumentsAlike) {
    write("mac.ll", QByteArray("target triple = \"arm64-apple-macosx14.0.0\"\n") + callsTwice);
    write("alike.c", "int twice(int x) { return 2 * x; }");
    write("wide.c", "long twice(long x) { return 2 * x; }");
    write("callback.c", "int (*next)(int);\nint twice(int x) { return next(x); }");
    EXPECT_EQ(run({"mac.ll", "alike.c"}).status, 42);
    for (const char* file : {"wide.c", "callback.c"})
        EXPECT_THAT(run({"mac.ll", file}).err, HasSubstr("@twice may pass its arguments in another way"));
}

TEST_P(Programs, ADoubleDefinitionNamesBothPlaces) {
    write("a.c", "\nint twice(int x) { return 2 * x; }");
    write("b.ll", "\n\ndefine i32 @twice(i32 %x) { ret i32 0 }");
    EXPECT_EQ(run({"main.ll", "a.c", "b.ll"}).err, "b.ll:3:1: error: @twice is defined twice: in a.c and in b.ll.\n"
                                                   "a.c:2:1: note: The other definition is here.\n");
}

TEST_P(Programs, AMissingSymbolComesWithItsPlaceAndTheLikelyCause) {
    write("slip.c", "int twise(int x) { return 2 * x; }");
    write("hidden.c", "static int twice(int x) { return 2 * x; } int use(void) { return twice(1); }");
    write("mangled.cpp", "int twice(int x) { return 2 * x; }");
    for (const auto& [file, hint] : {std::pair{"slip.c", "Did you mean @twise?"},
                                     {"hidden.c", "hidden.c has one"},
                                     {"mangled.cpp", "extern \"C\""}}) {
        const QJsonObject json = run({file, "main.ll", "--json"}).json();
        EXPECT_EQ(json["outcome"], "refused");
        EXPECT_EQ(json["file"], "main.ll");
        EXPECT_EQ(json["line"], 3);
        EXPECT_THAT(json["message"].toString().toStdString(), HasSubstr(hint));
    }
    write("library.c", "int putchra(int); int main() { return putchra(1); }");
    EXPECT_THAT(run({"library.c"}).err, HasSubstr("Did you mean @putchar?"));
}

INSTANTIATE_TEST_SUITE_P(Engines, Programs, testing::Values("jit", "step"));

using OneEngine = CliFixture;

TEST_F(OneEngine, OnlyTheJitLoadsALibrary) {
    write("main.ll", callsTwice);
    write("alone.ll", "define i32 @main() { ret i32 5 }");
    // The worker has a crc32 of its own, from zlib.
    write("twice.c", "#include <stdio.h>\nint crc32(int x) { return 2 * x; }\nint twice(int x) { return crc32(x); }\n"
                     "__attribute__((constructor)) static void hello(void) { puts(\"loaded\"); }");
    ASSERT_EQ(execute("/usr/bin/env", {"PATH=/usr/bin", C_COMPILER, "-shared", "-fPIC", "twice.c", "-o", "libtwice.so"})
                  .status,
              0);
    const Finished compiled = irloom({"run", "main.ll", "-L", ".", "-l", "twice"});
    EXPECT_EQ(compiled.status, 42);
    EXPECT_EQ(compiled.out, "loaded\n");
    EXPECT_THAT(irloom({"run", "main.ll", "-l", "twice"}).err, HasSubstr("There is no library libtwice.so"));

    const QJsonObject stepped = irloom({"run", "main.ll", "-l./libtwice.so", "--engine", "step", "--json"}).json();
    EXPECT_EQ(stepped["outcome"], "unsupported");
    EXPECT_EQ(stepped["line"], 3);
    EXPECT_EQ(stepped["stdout"], "");
    EXPECT_EQ(irloom({"run", "alone.ll", "-L.", "-ltwice", "--engine", "step"}).status, 5);
}

TEST_F(OneEngine, RustRunsWithItsStandardLibrary) {
    const QString rustc = QStandardPaths::findExecutable("rustc");
    if (rustc.isEmpty())
        GTEST_SKIP() << "rustc is not installed";
    write("main.rs", R"(fn main() {
        let mut counts = std::collections::HashMap::new();
        for word in "a b a".split(' ') { *counts.entry(word).or_insert(0) += 1; }
        println!("{}", counts["a"]);
    })");
    // With the whole environment, which rustup needs.
    QProcess compiler;
    compiler.start(rustc, {"--emit=llvm-ir", path("main.rs"), "-o", path("main.ll")});
    ASSERT_TRUE(compiler.waitForFinished(60'000));
    compiler.start(rustc, {"--print", "target-libdir"});
    ASSERT_TRUE(compiler.waitForFinished());
    const Finished finished = irloom({"run", "main.ll", "-l", "std", "-L", compiler.readAll().trimmed()});
    EXPECT_EQ(finished.out, "2\n") << finished.err;
}

TEST_F(OneEngine, OnlyTheStepperTakesPoison) {
    write("a.ll", "define i32 @same(i32 %x) { ret i32 %x }\n"
                  "define i32 @first(ptr %p) { %x = load i32, ptr %p ret i32 %x }");
    EXPECT_EQ(irloom({"run", "a.ll", "--function", "same", "--engine", "step", "--", "poison"}).out, "i32 poison\n");
    EXPECT_EQ(irloom({"run", "a.ll", "--function", "first", "--engine", "step", "--", "[4, poison]"}).out, "i32 4\n");
    EXPECT_THAT(irloom({"run", "a.ll", "--function", "same", "--", "poison"}).err, HasSubstr("Only the stepper"));
    EXPECT_THAT(irloom({"run", "a.ll", "--function", "first", "--", "[4, poison]"}).err, HasSubstr("Only the stepper"));
}

TEST_F(OneEngine, TheSteppersEnvironmentIsAnEmptyList) {
    write("a.c", "int main(int argc, char** argv, char** envp) { return envp[0] == 0 ? 7 : 8; }");
    EXPECT_EQ(irloom({"run", "a.c", "--engine", "step"}).status, 7);
}

TEST_F(OneEngine, TheStepperFindsAUseAfterScope) {
    write("a.c", "int main() {\n  int* p;\n  { int x = 1; p = &x; }\n  return *p = 2;\n}");
    const QJsonObject json = irloom({"run", "a.c", "--engine", "step", "--json"}).json();
    EXPECT_EQ(json["outcome"], "ub");
    EXPECT_EQ(json["line"], 4);
}

TEST_F(OneEngine, NotesNameTheLinesOfTheirOwnFiles) {
    write("main.c",
          "int* make(void);\nvoid drop(int*);\nint main() {\n  int* p = make();\n  drop(p);\n  return *p;\n}");
    write("heap.c", "#include <stdlib.h>\nint* make(void) { return malloc(4); }\nvoid drop(int* p) { free(p); }");
    const std::string text = irloom({"run", "main.c", "heap.c", "--engine", "step"}).err;
    EXPECT_THAT(text, testing::AllOf(StartsWith("main.c:6:1: error"), HasSubstr("heap.c:2:1: note"),
                                     HasSubstr("heap.c:3:1: note")));
    const QJsonArray notes =
        irloom({"run", "main.c", "heap.c", "--engine", "step", "--json"}).json()["notes"].toArray();
    EXPECT_EQ(notes.last()["file"], "heap.c");
    EXPECT_EQ(notes.last()["line"], 3);
}

TEST_F(OneEngine, AFaultInAResumedCoroutineKeepsItsLine) {
    write("a.ll", R"(declare ptr @malloc(i64)
define ptr @task(i32 %n) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %wait
wait:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [ i8 0, label %resumed ]
resumed:
  %q = sdiv i32 1, %n
  store volatile i32 %q, ptr @out
  br label %wait
leave:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
@out = global i32 0
define i32 @f(i32 %n) {
  %handle = call ptr @task(i32 %n)
  call void @llvm.coro.resume(ptr %handle)
  %r = load i32, ptr @out
  ret i32 %r
})");
    EXPECT_EQ(irloom({"run", "a.ll", "--engine", "step", "--function", "f", "--", "1"}).out, "i32 1\n");
    EXPECT_THAT(irloom({"run", "a.ll", "--engine", "step", "--function", "f", "--", "0"}).err,
                StartsWith("a.ll:12:3: error"));
}

TEST_F(OneEngine, GradingLinksWhatTheExerciseDoesAndNotWhatASubmissionDoes) {
    const QByteArray code =
        "declare i32 @twice(i32)\ndefine i32 @f(i32 %x) { %r = call i32 @twice(i32 %x) ret i32 %r }\n";
    write("runtime.c", "int plus(int a, int b) { return a + b; } int twice(int x) { return plus(x, x); }");
    write("exercise.ll", "; irloom: link runtime.c\n; irloom: solve @f\n; irloom: expect @f(4) = 8\n" + code);
    write("right.ll", "; irloom: link absent.c\ndefine i32 @plus(i32 %a, i32 %b) { ret i32 0 }\n" + code);
    write("answer.c", "int answer(int x) { return 8; }");
    write("borrowed.ll", "; irloom: link answer.c\n" + QByteArray(code).replace("twice", "answer"));
    EXPECT_EQ(irloom({"grade", "exercise.ll", "right.ll"}).status, 0);
    const Finished borrowed = irloom({"grade", "exercise.ll", "borrowed.ll"});
    EXPECT_EQ(borrowed.status, 1);
    EXPECT_THAT(borrowed.out, HasSubstr("defines @answer"));
}

} // namespace
} // namespace irloom
