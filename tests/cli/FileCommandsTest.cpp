#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class FileCommands : public CliFixture {
protected:
    FileCommands() {
        write("good.ll", "; irloom: format 1\n; the answer\ndefine i32 @f() {\n  ret i32 42 ; at last\n}\n");
        write("invalid.ll", "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n");
        write("open.ll", "define void @f() {\nentry:\n  unreachable, !irloom.open !{}\n}\n");
        write("deep.ll", "@g = external global " + QByteArray("{").repeated(200'000));
    }
};

TEST_F(FileCommands, CheckIsSilentAboutAGoodFile) {
    const Finished finished = irloom({"check", "good.ll"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out + finished.err, "");
}

TEST_F(FileCommands, CheckNamesThePlaceOfAProblem) {
    const Finished invalid = irloom({"check", "invalid.ll"});
    EXPECT_EQ(invalid.status, 1);
    EXPECT_THAT(invalid.err, StartsWith("invalid.ll:2:3: error: "));
    EXPECT_THAT(irloom({"check", "-"}, "\n  nonsense").err, StartsWith("<stdin>:2:3: error: "));

    const Finished open = irloom({"check", "open.ll"});
    EXPECT_EQ(open.status, 0);
    EXPECT_THAT(open.err, StartsWith("open.ll:3:3: warning: "));
}

TEST_F(FileCommands, CheckGoesOnAfterAnyFileAndExitsWithTheWorstStatus) {
    const Finished finished = irloom({"check", "--json", "deep.ll", "absent.ll", "invalid.ll", "good.ll"});
    EXPECT_EQ(finished.status, 2);
    const QByteArrayList lines = QByteArray::fromStdString(finished.out).trimmed().split('\n');
    ASSERT_EQ(lines.size(), 4);
    const QJsonDocument invalid = QJsonDocument::fromJson(lines[2]);
    EXPECT_EQ(invalid["file"], "invalid.ll");
    EXPECT_EQ(invalid["diagnostics"][0]["severity"], "error");
    EXPECT_EQ(invalid["diagnostics"][0]["line"], 2);
    EXPECT_EQ(invalid["diagnostics"][0]["llvm"], "Instruction does not dominate all uses!");
    EXPECT_EQ(lines[3], R"({"file":"good.ll","diagnostics":[]})");
}

TEST_F(FileCommands, ExportKeepsCommentsAndLeavesDirectivesOut) {
    ASSERT_EQ(irloom({"export", "good.ll", "-o", "out.ll"}).status, 0);
    EXPECT_THAT(read("out.ll"), HasSubstr("; the answer\n"));
    EXPECT_THAT(read("out.ll"), HasSubstr("; at last\n"));
    EXPECT_THAT(read("out.ll"), Not(HasSubstr("irloom")));
    EXPECT_EQ(execute(LLVM_OPT, {"-passes=verify", "-disable-output", "out.ll"}).status, 0);
}

TEST_F(FileCommands, ExportedBitcodeIsReadByLlvmAndByIrloom) {
    ASSERT_EQ(irloom({"export", "good.ll", "-o", "out.BC"}).status, 0);
    EXPECT_THAT(read("out.BC"), StartsWith("BC"));
    EXPECT_THAT(execute(LLVM_OPT, {"-S", "out.BC"}).out, HasSubstr("ret i32 42"));
    EXPECT_EQ(irloom({"run", "out.BC", "--function", "f"}).out, "i32 42\n");
}

TEST_F(FileCommands, ARefusedExportLeavesItsOutputAsItWas) {
    write("out.ll", "kept");
    for (const char* file : {"invalid.ll", "open.ll", "deep.ll"}) {
        const Finished finished = irloom({"export", file, "-o", "out.ll"});
        EXPECT_EQ(finished.status, 1) << file;
        EXPECT_THAT(finished.err, HasSubstr("error: "));
        EXPECT_THAT(finished.err, Not(HasSubstr("bug report")));
        EXPECT_EQ(read("out.ll"), "kept");
    }
}

TEST_F(FileCommands, WrongUsageExitsWithTwo) {
    for (const char* line : {"check", "check good.ll --nonsense", "check .", "export good.ll",
                             "export good.ll -o x.doc", "export absent.ll -o x.ll", "export good.ll -o absent/x.ll",
                             "run good.ll --timeout soon", "run good.ll --timeout nan"}) {
        const Finished finished = irloom(QProcess::splitCommand(QString(line)));
        EXPECT_EQ(finished.status, 2) << line;
        EXPECT_THAT(finished.err, HasSubstr("error: ")) << line;
    }
}

TEST_F(FileCommands, AMissingWorkerIsNamed) {
    ASSERT_TRUE(QFile::copy(IRLOOM_PROGRAM, path("irloom")));
    const Finished finished = execute(path("irloom"), {"check", "good.ll"});
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("irloom-worker"));
}

} // namespace
} // namespace irloom
