#include "tests/gui/WindowFixture.h"
#include "views/panels/FirstLook.h"

#include <QMenuBar>
#include <QProgressDialog>
#include <QScrollBar>
#include <QStackedWidget>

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

TEST_F(LargeFiles, ShowTheirFirstGraphUntilTheyHaveATab) {
    window.open(writeFile("large.ll", manyFunctions()));
    QString shown;
    // A look at intervals could miss it.
    const QObject context;
    QObject::connect(qobject_cast<QStackedWidget*>(window.centralWidget()), &QStackedWidget::currentChanged, &context,
                     [&] {
                         const auto* look = window.findChild<FirstLook*>();
                         if (look && look->isVisible() && !window.workspace().current())
                             shown = look->view().graph().blocks().at(0)->listing().lines.at(0).rows.at(0).text;
                     });
    waitUntil([&] { return window.workspace().current() && !window.findChild<FirstLook*>(); });
    EXPECT_THAT(shown.toStdString(), testing::StartsWith("ret i32 %x"));
    EXPECT_TRUE(tab().canvas().isVisible());
}

TEST_F(LargeFiles, OpenWithTheErrorOfARepeatedLabel) {
    openText(manyFunctions() + "define void @bad() {\na:\n  ret void\na:\n  ret void\n}\n");
    ASSERT_TRUE(tab().document().textError());
    EXPECT_EQ(tab().document().problems().at(0).location.line, 24'004U);
}

TEST_F(LargeFiles, KeepIdsAndTheCursorWhenTheirTextIsReplaced) {
    const std::string text = manyFunctions();
    openText(text);
    TextPane& pane = tab().textPane();
    waitUntil([&] { return !pane.isReadOnly() && pane.rawText().toStdString() == text; });
    Document& document = tab().document();
    const auto lastReturn = [&] {
        return document.snapshot().idOf(&document.snapshot().module().rbegin()->back().back());
    };
    const InstructionId last = lastReturn();
    tab().editor().selection().reveal(last);
    const int scroll = pane.verticalScrollBar()->value();

    const std::string changed = "; one\n; two\n" + text + "; end\n";
    document.replaceText(changed, "Optimise");
    waitUntil([&] { return !pane.isReadOnly() && pane.rawText().toStdString() == changed; });
    EXPECT_EQ(lastReturn(), last);
    EXPECT_EQ(pane.currentLine(), 24'001);
    EXPECT_EQ(pane.verticalScrollBar()->value(), scroll + 2);

    user.key(Qt::CTRL | Qt::Key_Z);
    waitUntil([&] { return !pane.isReadOnly() && pane.rawText().toStdString() == text; });
    EXPECT_EQ(pane.verticalScrollBar()->value(), scroll);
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
