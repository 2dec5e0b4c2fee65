#include "tests/gui/WindowFixture.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QScrollBar>
#include <QTextBlock>

namespace irloom {
namespace {

const std::string sample = R"(define i32 @f() {
entry:
  %sum = add i32 40, 2
  br label %done
done:
  ret i32 %sum
}
; irloom: place @f %done 120 260
)";

class TextEditing : public WindowFixture {
protected:
    TextPane& pane() const { return tab().textPane(); }

    void clickEndOf(int line) {
        const QRect start = pane().cursorRect(QTextCursor(pane().document()->findBlockByNumber(line - 1)));
        user.click(pane().viewport()->mapToGlobal(start.center() + QPoint(2, 0)));
        user.key(Qt::Key_End);
    }

    void waitForReading() {
        waitUntil([&] { return !tab().document().hasUnreadText(); });
    }
};

TEST_F(TextEditing, ReachesTheGraphAsOneStepAndBlocksKeepTheirPlaces) {
    openText(sample);
    const QPointF place = at().block("done").pos();
    clickEndOf(3);
    user.type("0");
    waitForReading();
    user.key(Qt::Key_Return);
    user.type("%twice = mul i32 %sum, 2");
    waitForReading();
    EXPECT_THAT(ir(), HasSubstr("40, 20\n  %twice = mul i32 %sum, 2\n  br"));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%twice ="));
    EXPECT_EQ(at().block("done").pos(), place);
    EXPECT_EQ(steps(), 1U);
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(pane().toPlainText().toStdString(), sample);
    EXPECT_EQ(at().block("entry").listing().lines.size(), 2U);
}

TEST_F(TextEditing, AnErrorIsUnderlinedAndTheGraphIsDimmed) {
    openText(sample);
    clickEndOf(3);
    user.type(" oops");
    waitForReading();
    EXPECT_THAT(find<QLabel>("textError").text().toStdString(), HasSubstr("Line 3: There is no instruction 'oops'"));
    EXPECT_EQ(pane().extraSelections().back().cursor.selectedText(), "oops");
    EXPECT_THAT(tab().canvas().view().notice().toStdString(), HasSubstr("Line 3"));
    user.click(at().line("%sum ="));
    user.key(Qt::Key_Delete);
    EXPECT_THAT(ir(), HasSubstr("40, 2 oops"));
    clickTool("Undo");
    EXPECT_EQ(tab().canvas().view().notice(), "");
}

TEST_F(TextEditing, TextThatKillsTheParserIsKept) {
    openText(sample);
    clickEndOf(7);
    const std::string deep = "\n@g = global " + std::string(200'000, '{');
    QApplication::clipboard()->setText(QString::fromStdString(deep));
    user.key(Qt::CTRL | Qt::Key_V);
    waitForReading();
    EXPECT_EQ(tab().document().problems().at(0).code, Code::Unreadable);
    EXPECT_NE(ir().find(deep), std::string::npos);
}

TEST_F(TextEditing, SaveKeepsFreshTypingAndUntouchedBytes) {
    openText("; caf\xE9 \xF0\x9F\x98\x80\r\ndefine void @f() {\n  ret void ; \xFF\r\n}\r\n");
    clickEndOf(1);
    user.type("!");
    clickEndOf(3);
    user.key(Qt::Key_Return);
    user.type("; new");
    user.key(Qt::CTRL | Qt::Key_S);
    EXPECT_EQ(contentsOf("sample.ll"),
              "; caf\xE9 \xF0\x9F\x98\x80!\r\ndefine void @f() {\n  ret void ; \xFF\r\n  ; new\r\n}\r\n");
    waitForReading();
    EXPECT_FALSE(tab().document().isModified());
}

TEST_F(TextEditing, RunUndoAndCloseSeeFreshTyping) {
    openText(sample);
    clickEndOf(3);
    user.type("00");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), sample);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    user.type("0");
    user.key(Qt::Key_F5);
    waitUntil([&] { return find<QLabel>("runResult").text().contains("2040"); });
    user.key(Qt::CTRL | Qt::Key_S);
    clickEndOf(3);
    user.type("1");
    user.key(Qt::CTRL | Qt::Key_W);
    EXPECT_THAT(answerMessage("Save"), HasSubstr("Save the changes"));
    EXPECT_THAT(contentsOf("sample.ll"), HasSubstr("40, 20001\n"));
}

TEST_F(TextEditing, SearchGoesBothWaysAndRoundTheEnd) {
    openText(sample);
    user.key(Qt::CTRL | Qt::Key_F);
    user.type("%sum");
    EXPECT_EQ(pane().currentLine(), 3);
    user.key(Qt::Key_Return);
    EXPECT_EQ(pane().currentLine(), 6);
    user.key(Qt::Key_F3);
    EXPECT_EQ(pane().currentLine(), 3);
    user.key(Qt::SHIFT | Qt::Key_F3);
    EXPECT_EQ(pane().currentLine(), 6);
    user.type("x");
    EXPECT_EQ(find<QLabel>("noMatch").text(), "No match");
    user.key(Qt::Key_Escape);
    EXPECT_TRUE(pane().hasFocus());
    EXPECT_EQ(ir(), sample);
}

using SplicedText = WindowFixture;

TEST_F(SplicedText, AnEditOnTheGraphLeavesTheCursorSelectionAndScrollAlone) {
    std::string text = "define i32 @f(i32 %x) {\n  %gone = add i32 1, 1\n  %y=add i32 %x,  1\n  ret i32 %y\n}\n";
    for (int line = 0; line < 200; ++line)
        text += "; note " + std::to_string(line) + "\n";
    openText(text);
    user.click(at().line("%gone = "));
    TextPane& pane = tab().textPane();
    waitUntil([&] { return pane.blockCount() > 200; });
    pane.setTextCursor(pane.document()->find("note 150"));
    const int top = pane.verticalScrollBar()->value();
    ASSERT_GT(top, 0);
    const QTextCursor untouched = pane.document()->find("%y=add");

    user.key(Qt::Key_Delete);
    EXPECT_EQ(pane.toPlainText().toStdString(), ir());
    EXPECT_THAT(ir(), testing::StartsWith("define i32 @f(i32 %x) {\n  %y=add i32 %x,  1\n"));
    EXPECT_EQ(pane.textCursor().selectedText(), "note 150");
    EXPECT_EQ(untouched.selectedText(), "%y=add");
    EXPECT_EQ(pane.verticalScrollBar()->value(), top - 1);
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(pane.toPlainText().toStdString(), text);
    EXPECT_EQ(pane.textCursor().selectedText(), "note 150");
}

} // namespace
} // namespace irloom
