#include "tests/cli/CliFixture.h"

#include <QRegularExpression>

namespace irloom {
namespace {

using testing::HasSubstr;

/// As clang writes it for a program at a fixed address.
constexpr const char* library = R"(
@calls = global i32 0
@greeting = private constant [6 x i8] c"hello\00"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]
declare dso_local i32 @puts(ptr)

define internal void @start() {
  store i32 40, ptr @calls
  ret void
}

define ptr @printer() {
  ret ptr @puts
}

define i32 @times(i32 %a, i32 %b) {
  call i32 @puts(ptr @greeting)
  %before = load i32, ptr @calls
  %product = mul i32 %a, %b
  %sum = add i32 %before, %product
  ret i32 %sum
}
)";

class CodeExport : public CliFixture {
protected:
    void SetUp() override { write("in.ll", library); }

    /// Unlike `execute`, it lets the compiler find its linker.
    void compile(const QString& compiler, QStringList arguments) const {
        QProcess process;
        process.setWorkingDirectory(path("."));
        process.start(compiler, arguments << "-o" << "program");
        ASSERT_TRUE(process.waitForFinished(240'000));
        ASSERT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    }

    /// As LLVM reprints it, less what follows the file's name or the order of use lists.
    std::string canonical(const QByteArray& module, const QStringList& options = {}) const {
        const Finished printed = execute(LLVM_OPT, options + QStringList{"-S"}, module);
        EXPECT_EQ(printed.status, 0) << printed.err;
        static const QRegularExpression incidental(
            "; ModuleID.*\n|source_filename = \"(<stdin>|module|)\"\n| *; preds = .*");
        return QString::fromStdString(printed.out).remove(incidental).toStdString();
    }
};

TEST_F(CodeExport, ACProgramLinksAgainstTheObjectAndTheAssembly) {
    write("main.c", "int times(int, int); int (*printer(void))(const char *);\n"
                    "int main(void) { printer()(\"first\"); return times(2, 3); }\n");
    for (const char* output : {"out.o", "out.s"}) {
        ASSERT_EQ(irloom({"export", "in.ll", "-o", output}).status, 0);
        compile(C_COMPILER, {"-fPIE", "-pie", "main.c", output});
        const Finished finished = execute(path("program"), {});
        EXPECT_EQ(finished.status, 46) << output;
        EXPECT_EQ(finished.out, "first\nhello\n") << output;
    }
}

TEST_F(CodeExport, TheTargetDecidesTheInstructionsAndTheObjectFormat) {
    for (const auto& [target, multiplication, magic] : {std::tuple{"x86-64", "imull", "\177ELF"},
                                                        {"aarch64-linux-gnu", "madd", "\177ELF"},
                                                        {"riscv64-linux-gnu", "\tmul", "\177ELF"},
                                                        {"wasm32-wasi", "i32.mul", "asm"}}) {
        ASSERT_EQ(irloom({"export", "in.ll", "--target", target, "-o", "out.s"}).status, 0) << target;
        EXPECT_THAT(read("out.s"), HasSubstr(multiplication));
        ASSERT_EQ(irloom({"export", "in.ll", "--target", target, "-o", "out.o"}).status, 0) << target;
        EXPECT_THAT(read("out.o").substr(0, 4), HasSubstr(magic));
    }
}

TEST_F(CodeExport, TheModulesOwnTargetHoldsUnlessAnotherIsGiven) {
    write("in.ll", QByteArray("target triple = \"aarch64-unknown-linux-gnu\"\n") + library);
    EXPECT_EQ(irloom({"export", "in.ll", "-o", "out.s"}).err, "");
    EXPECT_THAT(read("out.s"), HasSubstr("madd"));
    EXPECT_THAT(irloom({"export", "in.ll", "--target", "x86-64", "-o", "out.s"}).err,
                HasSubstr("note: The module was written for aarch64"));
    EXPECT_THAT(read("out.s"), HasSubstr("imull"));
}

TEST_F(CodeExport, WrongUsageIsNamedAndWritesNothing) {
    write("own.cpp", "int main() {}");
    for (const auto& [line, reason] : {std::pair{"in.ll --target vax -o out.s", "no target for \"vax\""},
                                       {"in.ll --target x86-64 -o out.ll", "--target is for .s and .o"},
                                       {"own.cpp -o ./own.cpp", "would replace the source"}}) {
        const Finished finished = irloom(QString("export %1").arg(line).split(' '));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(reason));
    }
    EXPECT_EQ(read("out.s"), "(absent)");
    EXPECT_EQ(read("own.cpp"), "int main() {}");
}

TEST_F(CodeExport, WhatCannotBeCompiledIsRefusedWithTheReason) {
    for (const auto& [body, reason] :
         {std::pair{"call void asm \"nonsense\", \"\"()\nret void", "invalid instruction mnemonic"},
          {"call void @llvm.aarch64.hint(i32 0)\nret void", "Cannot select"},
          {"unreachable, !irloom.open !{}", "unfinished"}}) {
        write("in.ll", QByteArray("define void @f() {\n") + body + "\n}");
        write("out.o", "as it was");
        const Finished finished = irloom({"export", "in.ll", "--target", "x86-64", "-o", "out.o"});
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, HasSubstr(reason));
        EXPECT_EQ(read("out.o"), "as it was");
    }
}

/// The programs share one run of the compiler, each in a namespace of its own.
TEST_F(CodeExport, BuilderProgramsPrintTheModulesThatTheyCameFrom) {
    const QStringList fixtures{"every-opcode.ll", "corner-cases.ll", "debug-info.ll", "empty.ll"};
    QString includes;
    QString programs;
    QString choice;
    for (int index = 0; index < fixtures.size(); ++index) {
        const Finished exported = irloom({"export", IRLOOM_FIXTURES "/" + fixtures[index], "-o", "out.cpp"});
        ASSERT_EQ(exported.status, 0) << exported.err;
        EXPECT_EQ(exported.err.find("note: Debug info is left out") != std::string::npos,
                  fixtures[index] == "debug-info.ll");
        const QString program = QString::fromStdString(read("out.cpp"));
        includes += program.section("using namespace", 0, 0);
        programs += QString("namespace m%1 {\n").arg(index) + program + "}\n";
        choice += QString("if (*arguments[1] == '%1') return m%1::main();\n").arg(index);
    }
    write("all.cpp", (includes + programs + "int main(int, char** arguments) {\n" + choice + "}").toUtf8());
    compile(CXX_COMPILER, {"-std=c++17", "-isystem", LLVM_HEADERS, "all.cpp", LLVM_LIBRARY});
    for (int index = 0; index < fixtures.size(); ++index) {
        const Finished built = execute(path("program"), {QString::number(index)});
        EXPECT_EQ(built.status, 0) << built.err;
        QFile original(IRLOOM_FIXTURES "/" + fixtures[index]);
        ASSERT_TRUE(original.open(QIODevice::ReadOnly));
        EXPECT_EQ(canonical(QByteArray::fromStdString(built.out)), canonical(original.readAll(), {"-strip-debug"}));
    }
}

} // namespace
} // namespace irloom
