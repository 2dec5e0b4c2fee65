#include "tests/gui/WindowFixture.h"
#include "views/text/CodeView.h"

#include <QLabel>
#include <QTextBlock>

namespace irloom {
namespace {

class MachineView : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        QFile example(":/examples/spills.ll");
        ASSERT_TRUE(example.open(QIODevice::ReadOnly));
        openText("target triple = \"x86_64-unknown-linux-gnu\"\n" + example.readAll().toStdString());
        shrinkToLaptop();
    }

    PassSession& passes() { return tab().passes(); }
    const DiffGraph& graph() { return tab().passStage().graph(); }
    std::string labelled(const QString& name) { return find<QLabel>(name).text().toStdString(); }

    void generate() {
        chooseFromMenuBar("Optimise", "Machine Code, Step by Step");
        waitForTarget("x86_64");
    }

    void waitForTarget(const char* start) {
        waitUntil([&] { return passes().timeline().target.starts_with(start); });
    }

    void stepOnTo(const std::string& title) {
        for (std::size_t left = passes().stops().size(); left > 0 && !labelled("passTitle").starts_with(title); --left)
            user.key(Qt::CTRL | Qt::Key_Period);
        ASSERT_THAT(labelled("passTitle"), testing::StartsWith(title));
    }

    void clickText(const QString& view, const QString& text) {
        auto& code = find<CodeView>(view);
        const QTextCursor found(code.document()->find(text).block());
        code.revealLines(found.blockNumber() + 1, found.blockNumber() + 1);
        user.click(code.viewport()->mapToGlobal(code.cursorRect(found).center() + QPoint(20, 0)));
    }

    std::string markedIn(const QString& view) {
        QString marked;
        for (const QTextEdit::ExtraSelection& mark : find<CodeView>(view).extraSelections())
            marked += mark.cursor.block().text().simplified() + '\n';
        return marked.toStdString();
    }

    std::string textOf(InstructionId line) {
        return graph().scene().line(line).listing().rows.front().text.toStdString();
    }

    std::string litInGraph() {
        std::string text;
        for (const InstructionId line : graph().litLines())
            text += textOf(line) + '\n';
        return text;
    }

    double shareOfGraph() {
        QApplication::processEvents();
        const QSize size = graph().view().viewport()->size();
        return size.width() * size.height() / (1366.0 * 768);
    }
};

TEST_F(MachineView, TheIrTheMachineCodeAndTheAssemblyLightEachOther) {
    generate();
    EXPECT_EQ(labelled("passTitle"), "Instruction selection");
    clickText("tracedIrCode", "fadd");
    EXPECT_THAT(litInGraph(), testing::AllOf(HasSubstr("ADDSD"), Not(HasSubstr("CALL"))));
    EXPECT_THAT(markedIn("tracedAssemblyCode"), testing::AllOf(HasSubstr("addsd"), Not(HasSubstr("call"))));
    const InstructionId addition = graph().litLines().at(0);

    clickText("tracedAssemblyCode", "callq");
    EXPECT_THAT(markedIn("tracedIrCode"), testing::StartsWith("%square = call"));
    EXPECT_THAT(litInGraph(), HasSubstr("CALL64"));

    graph().view().reveal(graph().scene().rectOf(addition));
    user.click(graph().view().toGlobal(graph().scene().rectOf(addition)).center());
    EXPECT_THAT(markedIn("tracedIrCode"), testing::StartsWith("%sum = fadd"));
    stepOnTo("Register allocation");
    EXPECT_THAT(litInGraph(), testing::ContainsRegex("xmm. = ADDSD"));

    clickText("tracedIrCode", "getelementptr");
    EXPECT_THAT(labelled("tracedAssemblyNote"), HasSubstr("No line traces back"));
}

TEST_F(MachineView, SpillsAreCountedAndShownForTheChosenTarget) {
    generate();
    stepOnTo("Phi elimination");
    EXPECT_THAT(labelled("machineNote"), testing::StartsWith("Leaves SSA form"));
    stepOnTo("Register allocation");
    EXPECT_THAT(labelled("machineNote"), HasSubstr("2 spills, 2 reloads"));
    auto& note = find<QLabel>("machineNote");
    user.click(note.mapToGlobal(QPoint(30, note.fontMetrics().height() / 2)));
    EXPECT_THAT(textOf(graph().pointedLine()), testing::EndsWith("; spill"));

    enter("machineTarget", "aarch64-linux-gnu");
    waitForTarget("aarch64");
    stepOnTo("Register allocation");
    EXPECT_THAT(labelled("machineNote"), Not(HasSubstr("spill")));
}

TEST_F(MachineView, OnlyTheStepsOfThePipelineAreAdoptedAndProved) {
    generate();
    enter("pipeline", "instcombine");
    waitUntil([this] { return !passes().isRunning() && passes().verdictAt(1).has_value(); });
    EXPECT_THAT(labelled("passTitle"), testing::StartsWith("Instruction selection"));
    EXPECT_FALSE(tab().passActions().adopt().isEnabled());
    EXPECT_FALSE(tab().passActions().compare().isEnabled());
    EXPECT_EQ(passes().verdictAt(*passes().stop()), std::nullopt);
    stepOnTo("All together");
    EXPECT_FALSE(tab().passActions().adopt().isEnabled());
    EXPECT_EQ(passes().verdictAt(*passes().stop()), std::nullopt);

    while (passes().stop() > 1U)
        user.key(Qt::CTRL | Qt::Key_Comma);
    click("adopt");
    waitUntil([this] { return steps() == 1; });
    EXPECT_THAT(ir(), HasSubstr("shl i32 %value, 2"));
}

TEST_F(MachineView, OverlaysSayThatTheyAreForIr) {
    generate();
    user.key(Qt::ALT | Qt::Key_7);
    waitUntil([this] { return !graph().scene().decoration().legend.empty(); });
    EXPECT_TRUE(graph().scene().decoration().figures.empty());
    EXPECT_THAT(graph().scene().decoration().legend.front().text.toStdString(), HasSubstr("they are for IR"));
}

TEST_F(MachineView, TheGraphKeepsHalfOfALaptopAlsoInAPresentation) {
    generate();
    EXPECT_GE(shareOfGraph(), 0.5);
    user.key(Qt::CTRL | Qt::Key_F5);
    window.setWindowState(Qt::WindowNoState);
    shrinkToLaptop();
    EXPECT_GE(shareOfGraph(), 0.5);
    EXPECT_TRUE(widget("tracedIrCode").isVisible());
}

TEST_F(MachineView, TheAssemblyPaneMarksTheLinesOfOneInstruction) {
    showPanel("Assembly");
    waitUntil([this] { return window.findChild<CodeView*>("assemblyCode")->rawText().contains("addsd"); });
    user.click(at().line("fadd"));
    EXPECT_THAT(markedIn("assemblyCode"), testing::AllOf(HasSubstr("addsd"), Not(HasSubstr("call"))));
    clickText("assemblyCode", "callq");
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("call double"));
}

} // namespace
} // namespace irloom
