#include "model/edits/EdgeEdits.h"
#include "model/edits/InstructionEdits.h"
#include "tests/canvas/CanvasFixture.h"

#include <llvm/IR/Constants.h>

#include <QPaintEvent>
#include <QScreen>
#include <QTest>

namespace irloom {
namespace {

class Repainting : public CanvasFixture, public QObject {
protected:
    void SetUp() override {
        CanvasFixture::SetUp();
        canvas.view().viewport()->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint && !m_isGrabbing)
            repainted += static_cast<QPaintEvent*>(event)->region();
        return false;
    }

    /// Waits until what has been painted piece by piece is what painting it all would give.
    bool settles() {
        return QTest::qWaitFor([this] {
            const QScopedValueRollback grabbing(m_isGrabbing, true);
            const QImage shown = canvas.screen()->grabWindow(canvas.winId()).toImage();
            return canvas.view().glide().starts.empty() &&
                   shown == canvas.grab().toImage().convertToFormat(shown.format());
        });
    }

    void setConstant(const QString& line, int value) {
        llvm::Constant* constant = llvm::ConstantInt::get(llvm::Type::getInt32Ty(document.snapshot().context()), value);
        llvm::cantFail(document.apply(SetOperand{{at.lineId(line), 1}, Literal{constant}}));
    }

    QRegion repainted;

private:
    bool m_isGrabbing = false;
};

TEST_F(Repainting, AnEditThatMovesNothingRepaintsOnlyItsBlock) {
    ASSERT_TRUE(settles());
    repainted = {};
    setConstant("%next =", 2);
    ASSERT_TRUE(settles());
    const QWidget& viewport = *canvas.view().viewport();
    EXPECT_TRUE(repainted.contains(viewport.mapFromGlobal(at.header("loop"))));
    EXPECT_FALSE(repainted.contains(viewport.mapFromGlobal(at.header("done"))));
}

TEST_F(Repainting, NothingStaleIsLeft) {
    user.click(at.line("%prod ="));
    EXPECT_TRUE(settles());
    user.moveTo(at.value("%next"));
    EXPECT_TRUE(settles());
    setConstant("%next =", 2);
    EXPECT_TRUE(settles());
    user.key(Qt::Key_Delete);
    EXPECT_EQ(steps(), 2U);
    EXPECT_TRUE(settles());
    document.undo();
    EXPECT_TRUE(settles());
}

TEST_F(Repainting, AMarkGoesFromABlockThatHasNotChanged) {
    document.load("define i32 @f(i1 %c) {\nentry:\n  br i1 %c, label %a, label %b\na:\n  %x = add i32 1, 1\n"
                  "  br label %b\nb:\n  ret i32 %x\n}\n");
    user.click(at.line("ret"));
    ASSERT_FALSE(document.problems().empty());
    EXPECT_TRUE(settles());
    const BlockId first = at.block("a").id();
    llvm::cantFail(document.apply(SetSuccessor{{at.block("entry").id(), 1}, first}));
    EXPECT_TRUE(document.problems().empty());
    EXPECT_TRUE(settles());
}

} // namespace
} // namespace irloom
