#include "tests/gui/WindowFixture.h"

#include <QMenuBar>
#include <QProgressDialog>

namespace irloom {
namespace {

using LargeFiles = WindowFixture;

std::string manyFunctions() {
    std::string text;
    for (int count = 0; count < 6000; ++count)
        text += "define i32 @f" + std::to_string(count) + "(i32 %x) {\nentry:\n  ret i32 %x ; same\n}\n";
    return text;
}

TEST_F(LargeFiles, AreReadAheadAndFillTheTextPaneInPieces) {
    const std::string text = manyFunctions() + "define void @bad() {\nentry:\n  br label %entry\n}\n";
    openText(text);
    EXPECT_TRUE(hasErrors(tab().document().problems()));
    waitUntil([&] { return tab().textPane().rawText().toStdString() == text; });
    EXPECT_FALSE(tab().document().isModified());

    user.click(at().line("ret"));
    user.key(Qt::Key_Delete);
    EXPECT_THAT(ir(), testing::StartsWith("define i32 @f0(i32 %x) {\nentry:\n  unreachable"));
    waitUntil([&] { return tab().textPane().rawText().toStdString() == ir(); });
    EXPECT_EQ(steps(), 1U);
}

/// Large enough to be written on another thread.
class LargeSaves : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        std::string text = "define i32 @f() {\nentry:\n  ret i32 1\n}\n";
        while (text.size() < 1'200'000)
            text += "; " + std::string(100, 'x') + "\n";
        openText(text);
        clickTool("+ Block");
    }

    /// Nothing that the other thread reports is heard before this returns.
    void saveAnd(const std::function<void()>& meanwhile) {
        for (QAction* action : window.menuBar()->actions().front()->menu()->actions()) {
            if (action->shortcut() == QKeySequence::Save)
                action->trigger();
        }
        EXPECT_TRUE(tab().document().isModified());
        meanwhile();
    }
};

TEST_F(LargeSaves, EndBeforeTheTabClosesAndLeaveNoRecoveryCopy) {
    const auto copies = [&] { return QDir(pathOf("state/recovery")).entryList({"*.unsaved"}); };
    const std::string edited = ir();
    waitUntil([&] { return !copies().isEmpty(); });
    EXPECT_TRUE(contentsOf("state/recovery/" + copies().front()).ends_with(edited));
    user.key(Qt::CTRL | Qt::Key_S);
    user.key(Qt::CTRL | Qt::Key_S);
    user.key(Qt::CTRL | Qt::Key_W);
    waitUntil([&] { return window.workspace().tabs().empty() && copies().isEmpty(); });
    EXPECT_TRUE(contentsOf("sample.ll") == edited);
}

TEST_F(LargeSaves, LeaveAChangeThatCameMeanwhileUnsaved) {
    const std::string edited = ir();
    bool isWritten = false;
    saveAnd([&] { tab().document().undo(); });
    tab().disk().whenIdle([&] { isWritten = true; });
    waitUntil([&] { return isWritten; });
    EXPECT_TRUE(contentsOf("sample.ll") == edited);
    EXPECT_TRUE(tab().document().isModified());
}

TEST_F(LargeSaves, AskBeforeTheyOverwriteAnotherProgramsText) {
    writeFile("sample.ll", "; theirs\n");
    user.key(Qt::CTRL | Qt::Key_S);
    EXPECT_THAT(answerMessage("Cancel"), HasSubstr("changed on the disk"));
    EXPECT_EQ(contentsOf("sample.ll"), "; theirs\n");
}

TEST_F(LargeFiles, AreNotOpenedAfterCancel) {
    window.open(writeFile("large.ll", manyFunctions()));
    auto* progress = window.findChild<QProgressDialog*>();
    progress->show();
    User(*progress).key(Qt::Key_Escape);
    openText("define void @small() {\n ret void\n}");
    waitUntil([&] { return window.findChild<QProgressDialog*>() == nullptr; });
    EXPECT_EQ(window.workspace().tabs().size(), 1U);
}

} // namespace
} // namespace irloom
