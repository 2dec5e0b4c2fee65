#include "views/algorithms/Player.h"

#include "model/core/Refusal.h"
#include "tests/gui/WindowFixture.h"
#include "views/algorithms/BoardView.h"
#include "views/algorithms/Slides.h"

#include <QFileInfo>
#include <QLabel>
#include <QSlider>

#include <map>

namespace irloom {

namespace {

/// A loop that stores to each of that many variables.
std::string loopOverVariables(int count) {
    std::string slots;
    std::string stores;
    for (int index = 0; index < count; ++index) {
        slots += sentence("  %variable{0} = alloca i32\n  store i32 0, ptr %variable{0}\n", index);
        stores += sentence("  store i32 1, ptr %variable{0}\n", index);
    }
    return "define void @f(i1 %c) {\nentry:\n" + slots +
           "  br label %head\nhead:\n  br i1 %c, label %body, label %exit\nbody:\n" + stores +
           "  br label %head\nexit:\n  ret void\n}\n";
}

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

TEST_F(Playing, AGuessAtAPhiHasTheVariableAndTheFrontierToGoBy) {
    openText(loopOverVariables(2));
    chooseFromMenuBar("Algorithms", "SSA construction");
    click("algorithmGuess");
    const auto board = [this] {
        auto& view = find<BoardView>("algorithmBoard");
        view.repaint();
        const Moment moment = *tab().player().moment();
        std::vector<std::string> rows;
        for (const PaintedRow& each : view.rows())
            rows.push_back(moment.trace().rows[each.row].label + " " + moment.state.textOf(each.row));
        return rows;
    };
    for (int press = 0; press < 3; ++press)
        user.key(Qt::Key_Right);
    EXPECT_EQ(said(), "Where does body call for a phi?");
    EXPECT_THAT(board(), testing::IsSupersetOf({"Variable %variable0", "DF(body) head"}));
    while (!said().starts_with("What becomes of") && step() < 30)
        user.key(Qt::Key_Right);
    EXPECT_THAT(board(), Not(testing::Contains(HasSubstr("DF("))));
}

TEST_F(Playing, SlidesShowAllOfTheStateAndItStandsStill) {
    openText(loopOverVariables(5));
    chooseFromMenuBar("Algorithms", "Reaching definitions");
    const Snapshot& snapshot = tab().editor().snapshot();
    const auto trace = tab().player().moment()->state.sharedTrace();
    Slides slides(trace, listFunction(snapshot, tab().editor().selection().function(), Detail::Folded));
    const std::vector<algorithms::RowIndex>& sets = trace->tables.back().rows;
    std::map<algorithms::RowIndex, QRectF> places;
    for (bool hasMore = true; hasMore;) {
        hasMore = slides.addPage();
        std::size_t shown = 0;
        for (const auto& [area, row, isCut] : slides.rows()) {
            EXPECT_FALSE(isCut);
            if (!llvm::is_contained(sets, row))
                continue;
            ++shown;
            EXPECT_EQ(places.try_emplace(row, area).first->second, area);
        }
        EXPECT_EQ(shown, sets.size());
    }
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
