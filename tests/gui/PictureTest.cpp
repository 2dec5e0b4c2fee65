#include "tests/gui/WindowFixture.h"

#include <QClipboard>
#include <QGuiApplication>

namespace irloom {
namespace {

using Pictures = WindowFixture;

TEST_F(Pictures, AnUnfinishedGraphIsExportedAndCopied) {
    openText("define void @f() {\nentry:\n  ret void\n}\n");
    clickTool("+ Block");
    clickTool("Picture");
    chooseFile("graph");
    backToWindow();
    EXPECT_THAT(contentsOf("graph.svg"), testing::AllOf(HasSubstr(">entry<"), HasSubstr(">unfinished<")));
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    EXPECT_GT(QGuiApplication::clipboard()->image().width(), 2 * tab().canvas().scene().bounds().width());
}

} // namespace
} // namespace irloom
