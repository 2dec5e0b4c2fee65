#include "tests/gui/WindowFixture.h"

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
