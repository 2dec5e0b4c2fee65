#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QProcess>

namespace irloom {
namespace {

const std::string factorial = R"(define i32 @factorial(i32 %n) {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 1, %entry ], [ %add, %loop ]
  %phi2 = phi i32 [ 1, %entry ], [ %mul, %loop ]
  %mul = mul i32 %phi2, %phi
  %add = add i32 %phi, 1
  %cmp = icmp slt i32 %phi, %n
  br i1 %cmp, label %loop, label %done

done:
  ret i32 %mul
}
)";

/// Builds factorial by dragging, typing nothing but names and constants.
class Factorial : public WindowFixture {
protected:
    void addFunction() {
        clickTool("+ Function");
        User form(dialog());
        form.type("factorial");
        click("addParameter");
        form.type("n");
        form.key(Qt::Key_Return);
        backToWindow();
    }

    void renameSelected(const QString& name) {
        user.key(Qt::Key_F2);
        user.answer(name);
    }

    void dragIn(const QString& chip, const QString& block) {
        user.key(Qt::CTRL | Qt::Key_9);
        user.drag(centreOf("chip " + chip), at().end(block));
    }

    void wire(const QString& value, const QString& line, unsigned operand) {
        user.drag(at().value("%" + value), at().operand(line, operand));
    }

    void setConstant(const QString& line, unsigned operand, const QString& constant) {
        user.click(at().operand(line, operand));
        user.answer(constant);
    }

    void addBlocks() {
        clickTool("+ Block");
        user.click(at().header("block"));
        renameSelected("loop");
        user.drag(at().port("entry"), at().header("loop"));
        user.doubleClick(at().emptySpot());
        renameSelected("done");
        user.drag(at().port("loop"), at().header("loop"));
    }

    void addInstructions() {
        for (const char* chip : {"phi", "phi", "mul", "add", "icmp", "br i1"})
            dragIn(chip, "loop");
        user.drag(at().port("loop", 1), at().header("done"));
        user.click(at().header("block"));
        user.key(Qt::Key_Delete);
        dragIn("ret", "done");
    }

    void wireOperands() {
        setConstant("%phi =", 0, "1");
        wire("add", "%phi =", 1);
        setConstant("%phi2 =", 0, "1");
        wire("mul", "%phi2 =", 1);
        wire("phi2", "%mul =", 0);
        wire("phi", "%mul =", 1);
        wire("phi", "%add =", 0);
        setConstant("%add =", 1, "1");
        wire("phi", "%cmp =", 0);
        wire("n", "%cmp =", 1);
        wire("cmp", "br i1", 0);
        EXPECT_EQ(tab().problems().count(), 1);
        wire("mul", "ret", 0);
    }

    std::map<QString, QPointF> blockPositions() const {
        std::map<QString, QPointF> positions;
        for (const BlockItem* block : tab().canvas().scene().blocks())
            positions[block->listing().name] = block->pos();
        return positions;
    }
};

TEST_F(Factorial, IsBuiltRunUndoneSavedReopenedAndExported) {
    click("startNew");
    addFunction();
    addBlocks();
    addInstructions();
    wireOperands();
    EXPECT_EQ(tab().problems().count(), 0);
    EXPECT_THAT(ir(), testing::EndsWith(factorial));

    clickTool("Run");
    user.type("5");
    user.key(Qt::Key_Return);
    waitUntil([&] { return find<QLabel>("runResult").text().contains("i32 120"); });

    user.drag(at().header("loop"), at().header("loop") + QPoint(-60, 30));
    const std::string built = ir();
    const auto positions = blockPositions();
    const std::size_t count = steps();
    for (std::size_t step = 0; step < count; ++step)
        user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), "");
    for (std::size_t step = 0; step < count; ++step)
        clickTool("Redo");
    EXPECT_EQ(ir(), built);

    clickTool("Save");
    chooseFile("mine.ll");
    backToWindow();
    EXPECT_EQ(window.windowTitle(), "mine.ll[*] – irloom");
    EXPECT_FALSE(window.isWindowModified());
    user.key(Qt::CTRL | Qt::Key_W);
    click("start mine.ll");
    waitUntil([&] { return window.workspace().current() != nullptr; });
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("; irloom: place @factorial %loop "));
    EXPECT_EQ(blockPositions(), positions);

    clickTool("Export");
    chooseFile("out.ll");
    waitUntil([&] { return QFile::exists(pathOf("out.ll")); });
    EXPECT_EQ(contentsOf("out.ll"), factorial);
    EXPECT_EQ(QProcess::execute(IRLOOM_OPT, {"-passes=verify", "-disable-output", pathOf("out.ll")}), 0);
}

} // namespace
} // namespace irloom
