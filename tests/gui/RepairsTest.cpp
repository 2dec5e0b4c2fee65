#include "tests/gui/WindowFixture.h"
#include "views/canvas/layers/ProblemLayer.h"

namespace irloom {
namespace {

const std::string oneArm = R"(define i32 @f(i32 %x, i1 %c) {
entry:
  br i1 %c, label %arm, label %done
arm:
  %twice = mul i32 %x, 2
  br label %done
done:
  ret i32 %twice
}
)";

class Repairs : public WindowFixture {
protected:
    void clickControl(std::size_t control) {
        const ProblemsPanel& panel = tab().problems();
        user.click(panel.viewport()->mapToGlobal(panel.controlRect(0, control).center()));
    }
};

TEST_F(Repairs, AClickIsOneUndoStep) {
    openText(oneArm);
    clickControl(0);
    EXPECT_THAT(ir(), HasSubstr("ret i32 %twice.joined"));
    EXPECT_EQ(steps(), 1U);
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), oneArm);
}

TEST_F(Repairs, ALinkSelectsItsPlaceAndTheKeysReachARepair) {
    openText(oneArm);
    clickControl(tab().document().problems().at(0).repairs.size());
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%twice ="));
    user.click(tab().problems().viewport()->mapToGlobal(QPoint(50, 12)));
    user.key(Qt::Key_Right);
    user.key(Qt::Key_Right);
    user.key(Qt::Key_Return);
    EXPECT_THAT(ir(), HasSubstr("entry:\n  %twice = mul"));
    EXPECT_EQ(tab().problems().count(), 0);
}

TEST_F(Repairs, ChangesToTheTextAreOneUndoStep) {
    const std::string broken = "@a = global i32 x\n@b = global i32 y\n";
    openText(broken);
    tab().editor().repair(
        {.title = "Use numbers", .changes = {{broken.find('x'), 1, "100"}, {broken.find('y'), 1, "2"}}});
    waitUntil([&] { return steps() == 1; });
    EXPECT_EQ(ir(), "@a = global i32 100\n@b = global i32 2\n");
    EXPECT_EQ(tab().problems().count(), 0);
}

TEST_F(Repairs, ThePathOfTheSelectedProblemIsMarked) {
    openText(oneArm);
    const Diagnostic& problem = tab().document().problems().at(0);
    ProblemLayer layer(tab().editor().theme());
    layer.setProblems(tab().document().problems());
    layer.showPathOf(problem.subject);
    EXPECT_TRUE(layer.isOnPath(problem.path.at(0), problem.path.at(1)));
    layer.showPathOf({});
    EXPECT_FALSE(layer.isOnPath(problem.path.at(0), problem.path.at(1)));
}

} // namespace
} // namespace irloom
