#include "tests/gui/WindowFixture.h"

namespace irloom {
namespace {

using OldFiles = WindowFixture;

TEST_F(OldFiles, OpenUpgradedAsOneStepThatUndoes) {
    const std::string old = "define i32 @f(i32* %p) {\n  %x = load i32* %p\n  ret i32 %x\n}\n";
    openText(old);
    const Document& document = tab().document();
    EXPECT_THAT(ir(), HasSubstr("load i32, ptr %p"));
    EXPECT_EQ(steps(), 1U);
    EXPECT_EQ(document.problems().at(0).severity, Severity::Warning);
    EXPECT_EQ(document.problems().at(0).location.line, 2U);
    EXPECT_EQ(contentsOf("sample.ll"), old);

    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), old);
    EXPECT_FALSE(document.isModified());
    EXPECT_EQ(document.problems().at(0).severity, Severity::Error);
    EXPECT_EQ(document.problems().at(0).repairs.size(), 1U);

    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    user.key(Qt::CTRL | Qt::Key_S);
    EXPECT_THAT(contentsOf("sample.ll"), HasSubstr("load i32, ptr %p"));
}

} // namespace
} // namespace irloom
