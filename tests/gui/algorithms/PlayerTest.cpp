#include "views/algorithms/Player.h"

#include "tests/gui/WindowFixture.h"

#include <QFileInfo>
#include <QLabel>
#include <QSlider>

namespace irloom {

namespace {

class Playing : public WindowFixture {
protected:
    void play(const QString& title) {
        openText("define i32 @f(i32 %n) {\nentry:\n  %a = add i32 1, 2\n  %b = mul i32 %a, %n\n  br label "
                 "%exit\nexit:\n  %c = sub i32 %b, %n\n  ret i32 %c\n}\n");
        chooseFromMenuBar("Algorithms", title);
    }
    std::string said() const { return find<QLabel>("algorithmSentence").text().toStdString(); }
    int step() const { return find<QSlider>("algorithmSlider").value(); }
    QImage graph() const { return tab().canvas().view().viewport()->grab().toImage(); }
};

TEST_F(Playing, ButtonsKeysAndTheSliderGoBothWaysAndLightTheGraph) {
    play("Constant propagation");
    EXPECT_EQ(tab().activity(), Activity::Explaining);
    const QImage start = graph();
    user.key(Qt::Key_Right);
    click("algorithmNext");
    EXPECT_EQ(said(), "%a falls to 3, since all its operands are constants.");
    EXPECT_NE(graph(), start);
    click("algorithmBack");
    user.key(Qt::ALT | Qt::Key_PageUp);
    EXPECT_EQ(step(), 0);
    EXPECT_EQ(graph(), start);
    click("algorithmSlider");
    EXPECT_GT(step(), 0);
    user.key(Qt::Key_End);
    EXPECT_THAT(said(), HasSubstr("1 constant and 0 dead blocks"));
    click("algorithmClose");
    EXPECT_EQ(tab().activity(), Activity::Editing);
}

TEST_F(Playing, GuessFirstAsksBeforeItAnswers) {
    play("Constant propagation");
    click("algorithmGuess");
    user.key(Qt::Key_Right);
    user.key(Qt::Key_Right);
    EXPECT_EQ(said(), "What is known of %a now?");
    EXPECT_EQ(tab().player().moment()->state.index(), 1);
    user.key(Qt::Key_Right);
    EXPECT_THAT(said(), HasSubstr("%a falls to 3"));
}

TEST_F(Playing, AnEditStartsItAgainAndTheResultIsAdoptedAsOneStep) {
    play("Constant propagation");
    user.key(Qt::Key_End);
    user.click(at().operand("%a", 1));
    user.answer("40");
    waitUntil([this] { return tab().player().moment().has_value(); });
    EXPECT_EQ(step(), 0);
    const std::size_t before = steps();
    click("algorithmAdopt");
    EXPECT_THAT(ir(), HasSubstr("entry:\n  %b = mul i32 41, %n\n"));
    EXPECT_EQ(steps(), before + 1);
    EXPECT_EQ(tab().activity(), Activity::Editing);
}

TEST_F(Playing, FewerRegistersSpill) {
    play("Register allocation by linear scan");
    user.key(Qt::Key_End);
    EXPECT_THAT(said(), HasSubstr("spills nothing"));
    click("algorithmRegisters");
    user.key(Qt::Key_Down);
    user.key(Qt::Key_Down);
    click("algorithmBoard");
    user.key(Qt::Key_End);
    EXPECT_THAT(said(), HasSubstr("1 register, and spills %n"));
}

TEST_F(Playing, AnUnfinishedFunctionGetsASentence) {
    play("Liveness");
    chooseFromMenuBar("Insert", "Add Block");
    waitUntil([this] { return !said().empty() && !tab().player().moment(); });
    EXPECT_THAT(said(), HasSubstr("First finish @f"));
}

TEST_F(Playing, ExportsSlides) {
    play("Dominators");
    chooseFromMenuBar("Algorithms", "Export Slides…");
    chooseFile("slides.pdf");
    waitUntil([this] { return QFileInfo::exists(pathOf("slides.pdf")); });
    EXPECT_EQ(QByteArray::fromStdString(contentsOf("slides.pdf")).count("/MediaBox"),
              tab().player().moment()->trace().steps.size());
}

} // namespace

} // namespace irloom
