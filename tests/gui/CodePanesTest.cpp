#include "tests/gui/WindowFixture.h"
#include "views/text/CodeView.h"

#include <QLabel>
#include <QTabBar>
#include <QTextBlock>

namespace irloom {
namespace {

constexpr const char* choosing = R"(target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i32 %a, i32 %b) {
entry:
  %zero = icmp eq i32 %b, 0
  br i1 %zero, label %fallback, label %divide
fallback:
  ret i32 77
divide:
  %q = sdiv i32 %a, %b
  ret i32 %q
}
)";

class CodePanes : public WindowFixture {
protected:
    void showTab(const QString& title) {
        for (const QTabBar* bar : window.findChildren<QTabBar*>())
            for (int index = 0; index < bar->count(); ++index)
                if (bar->isVisible() && bar->tabText(index).compare(title, Qt::CaseInsensitive) == 0)
                    return user.click(bar->mapToGlobal(bar->tabRect(index).center()));
        throw std::runtime_error("no tab " + title.toStdString());
    }

    CodeView& code(const QString& pane) const { return *window.findChild<CodeView*>(pane + "Code"); }
    std::string text(const QString& pane) const { return code(pane).rawText().toStdString(); }

    void waitForCode(const QString& pane, const QString& part) const {
        waitUntil([&] { return code(pane).rawText().contains(part); });
    }

    void waitForNote(const QString& part) const {
        waitUntil([&] { return window.findChild<QLabel*>("assemblyNote")->text().contains(part); });
    }

    std::string markedAssembly() const {
        QString marked;
        for (const QTextEdit::ExtraSelection& mark : code("assembly").extraSelections())
            marked += mark.cursor.block().text() + '\n';
        return marked.toStdString();
    }

    void retype(const QString& line, const QString& replacement) {
        user.click(at().line(line));
        user.key(Qt::Key_Return);
        user.key(Qt::CTRL | Qt::Key_A);
        user.type(replacement);
        user.key(Qt::Key_Return);
        waitUntil([&] { return QString::fromStdString(ir()).contains(replacement); });
    }

    void exportAs(const QString& name) {
        clickTool("Export");
        chooseFile(name);
        waitUntil([&] { return QFile::exists(pathOf(name)); });
        backToWindow();
    }
};

TEST_F(CodePanes, AssemblyAndGraphSelectEachOthersCode) {
    openText(choosing);
    showTab("Assembly");
    waitForCode("assembly", "idivl");
    user.click(at().header("divide"));
    EXPECT_THAT(markedAssembly(), testing::AllOf(HasSubstr("idivl"), Not(HasSubstr("$77"))));
    user.click(at().line("ret i32 77"));
    EXPECT_THAT(markedAssembly(), testing::AllOf(HasSubstr("$77"), Not(HasSubstr("idivl"))));

    user.click(at().header("divide"));
    user.click(at().emptySpot());
    EXPECT_EQ(markedAssembly(), "");
    CodeView& view = code("assembly");
    user.click(view.viewport()->mapToGlobal(view.cursorRect(view.document()->find("idivl")).center()));
    const llvm::Value* selected = tab().editor().snapshot().find(tab().editor().selection().current());
    ASSERT_TRUE(selected);
    EXPECT_EQ(selected->getName(), "q");
}

TEST_F(CodePanes, ABlockWithNoCodeOfItsOwnSaysSo) {
    openText("define i8 @f() {\nentry:\n  br label %rest\nrest:\n  ret i8 5\ndead:\n  ret i8 6\n}\n");
    showTab("Assembly");
    waitForCode("assembly", "ret");
    user.click(at().header("dead"));
    EXPECT_THAT(find<QLabel>("assemblyNote").text().toStdString(), HasSubstr("merged into others, or removed"));
    EXPECT_EQ(markedAssembly(), "");
}

TEST_F(CodePanes, AssemblyFollowsEditsAndTheChosenTarget) {
    openText(choosing);
    showTab("Assembly");
    waitForCode("assembly", "$77");
    retype("ret i32 77", "ret i32 88");
    waitForCode("assembly", "$88");
    enter("assemblyTarget", "wasm32-wasi");
    waitForCode("assembly", "i32.div_s");
    waitForNote("written for x86_64");
    enter("assemblyTarget", "vax");
    waitForNote("no target for \"vax\"");
    EXPECT_EQ(text("assembly"), "");
}

TEST_F(CodePanes, NothingIsGeneratedOutOfSight) {
    openText(choosing);
    showTab("Assembly");
    waitForCode("assembly", "$77");
    showTab("Builder C++");
    retype("ret i32 77", "ret i32 88");
    waitForCode("builder", "getInt32(88)");
    // An export does the same work, and is started later.
    exportAs("out.s");
    EXPECT_THAT(text("assembly"), HasSubstr("$77"));
    showTab("Assembly");
    waitForCode("assembly", "$88");
}

TEST_F(CodePanes, FailuresAreToldInPlaceOfTheAssembly) {
    openText(choosing);
    showTab("Assembly");
    clickTool("+ Block");
    waitForNote("%block is unfinished");
    clickTool("Undo");
    waitForCode("assembly", "idivl");
    retype("sdiv", "%q = call i32 @llvm.aarch64.crc32w(i32 %a, i32 %b)");
    waitForNote("Cannot select");
}

TEST_F(CodePanes, BuilderCodeIsOfTheSelectionOrElseTheFunction) {
    openText(choosing);
    showTab("Builder C++");
    waitForCode("builder", "Function::Create");
    EXPECT_THAT(text("builder"), HasSubstr("builder.CreateCondBr(zero, fallbackBB, divideBB);"));
    user.click(at().line("sdiv"));
    waitUntil([&] {
        return text("builder") == "builder.SetInsertPoint(divideBB);\nValue *q = builder.CreateSDiv(a, b, \"q\");";
    });
    user.click(at().header("fallback"));
    waitForCode("builder", "builder.CreateRet(builder.getInt32(77));");
    EXPECT_THAT(text("builder"), Not(HasSubstr("CreateSDiv")));
}

TEST_F(CodePanes, ExportWritesCodeForTheTargetOfThePane) {
    openText(choosing);
    exportAs("out.cpp");
    EXPECT_THAT(contentsOf("out.cpp"), HasSubstr("builder.CreateSDiv(a, b, \"q\")"));
    exportAs("out.o");
    EXPECT_THAT(contentsOf("out.o"), testing::StartsWith("\177ELF"));
    showTab("Assembly");
    enter("assemblyTarget", "riscv64-linux-gnu");
    exportAs("out.s");
    EXPECT_THAT(contentsOf("out.s"), HasSubstr("divw"));
}

TEST_F(CodePanes, AssemblyFollowsTheTimeline) {
    openText(R"(target triple = "x86_64-unknown-linux-gnu"
define i32 @f() {
  %slot = alloca i32
  store i32 6, ptr %slot
  %six = load i32, ptr %slot
  %count = call i32 @seven()
  %product = mul i32 %six, %count
  ret i32 %product
}
define i32 @seven() {
  ret i32 7
}
)");
    showTab("Assembly");
    waitForCode("assembly", "$6");
    const std::string original = text("assembly");
    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type("mem2reg,inline");
    user.key(Qt::Key_Return);
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("Panels: Assembly");
    waitForCode("assembly", "$42");
    user.key(Qt::CTRL | Qt::Key_Comma);
    user.key(Qt::CTRL | Qt::Key_Comma);
    waitForNote("mem2reg");
    EXPECT_THAT(text("assembly"), testing::AllOf(HasSubstr("seven"), Not(HasSubstr("$6,"))));
    user.key(Qt::CTRL | Qt::Key_Comma);
    waitForNote("Original");
    EXPECT_EQ(text("assembly"), original);
    user.key(Qt::CTRL | Qt::Key_Period);
    waitForNote("mem2reg");
    chooseFromMenuBar("Optimise", tab().passActions().leave().text().remove('&'));
    waitUntil([&] { return text("assembly") == original; });
}

} // namespace
} // namespace irloom
