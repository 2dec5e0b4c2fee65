#include "app/files/KnownFiles.h"
#include "tests/gui/WindowFixture.h"

#include <QDir>
#include <QDockWidget>
#include <QPushButton>

namespace irloom {
namespace {

const std::string untidy = "; mine\r\ndefine   i32 @f( ) {\r\nentry: ret i32 1 ; caf\xE9\r\n}";

using Files = WindowFixture;

TEST_F(Files, SavingAnUneditedFileWritesTheSameBytes) {
    openText(untidy);
    QFile::remove(pathOf("sample.ll"));
    user.key(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(contentsOf("sample.ll"), untidy);
}

TEST_F(Files, UnsavedChangesAreNotDroppedWithoutAsking) {
    openText(untidy);
    clickTool("+ Block");
    EXPECT_TRUE(window.isWindowModified());
    user.key(Qt::CTRL | Qt::Key_Q);
    EXPECT_THAT(answerMessage("Cancel"), HasSubstr("sample.ll"));
    backToWindow();
    EXPECT_TRUE(window.isVisible());
    user.key(Qt::CTRL | Qt::Key_Q);
    answerMessage("Save");
    waitUntil([&] { return !window.isVisible(); });
    EXPECT_THAT(contentsOf("sample.ll"), testing::AllOf(HasSubstr("block:"), HasSubstr("ret i32 1 ; caf\xE9\r\n")));
}

TEST_F(Files, AFailedSaveSaysWhyAndKeepsTheDocumentOpen) {
    QDir(folder.path()).mkdir("gone");
    openText(untidy, "gone/sample.ll");
    clickTool("+ Block");
    QDir(folder.path()).rename("gone", "moved");
    user.key(Qt::CTRL | Qt::Key_W);
    answerMessage("Save");
    EXPECT_THAT(answerMessage("OK"), HasSubstr("No such file or directory"));
    EXPECT_TRUE(tab().document().isModified());
    EXPECT_EQ(contentsOf("moved/sample.ll"), untidy);
}

TEST_F(Files, AnUnfinishedModuleIsNotExported) {
    openText(untidy);
    clickTool("+ Block");
    clickTool("Export");
    EXPECT_THAT(answerMessage("OK"), HasSubstr("%block is unfinished"));
}

TEST_F(Files, TextThatKillsLlvmOpensAsTextWithAnError) {
    const std::string fatal = "declare void @llvm.x86.sse2.pcmpeq.b()\ndefine void @f() {\n"
                              "call void @llvm.x86.sse2.pcmpeq.b()\nret void\n}\n";
    openText(fatal);
    EXPECT_EQ(ir(), fatal);
    EXPECT_EQ(tab().document().problems().at(0).code, Code::Unreadable);
}

TEST_F(Files, AMissingFileIsNamed) {
    window.open(pathOf("nowhere.ll"));
    EXPECT_THAT(answerMessage("OK"), HasSubstr("nowhere.ll cannot be opened"));
}

TEST_F(Files, EveryExampleOpensFromTheStartPageWithoutProblems) {
    ASSERT_FALSE(examples().empty());
    for (const FileEntry& example : examples()) {
        click("start " + example.title);
        waitUntil([&] { return window.workspace().current() != nullptr; });
        backToWindow();
        EXPECT_EQ(tab().problems().count(), 0) << example.title.toStdString();
        EXPECT_FALSE(tab().canvas().scene().blocks().empty());
        user.key(Qt::CTRL | Qt::Key_W);
    }
}

TEST_F(Files, DocksRememberTheirPlaces) {
    openText(untidy);
    window.workspace().addDockWidget(Qt::LeftDockWidgetArea, &find<QDockWidget>("textDock"));
    user.key(Qt::CTRL | Qt::Key_Q);
    MainWindow next(settings, pathOf("state"));
    User returning(next);
    returning.activate();
    returning.key(Qt::CTRL | Qt::Key_N);
    EXPECT_EQ(next.workspace().dockWidgetArea(next.findChild<QDockWidget*>("textDock")), Qt::LeftDockWidgetArea);
}

} // namespace
} // namespace irloom
