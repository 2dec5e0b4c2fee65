#include "model/core/Refusal.h"
#include "tests/gui/WindowFixture.h"
#include "views/prove/ProofSession.h"

#include <QDockWidget>
#include <QLabel>
#include <QTextBrowser>
#include <QTreeWidget>

namespace irloom {
namespace {

using testing::UnorderedElementsAre;

const std::string twoFunctions = "define i32 @other() {\n  ret i32 1\n}\n"
                                 "define i32 @main() {\nentry:\n  %a = add i32 1, 2\n  ret i32 %a\n}\n";

class Arrangements : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        shrinkToLaptop();
    }

    /// Of the window, what the graphs in sight take, without their bars.
    double shareOfGraph() {
        QApplication::processEvents();
        EXPECT_EQ(window.size(), QSize(1366, 768));
        double area = 0;
        for (const CanvasView* view : window.findChildren<CanvasView*>())
            area += view->isVisible() ? view->viewport()->width() * view->viewport()->height() : 0;
        return area / (window.width() * window.height());
    }

    std::vector<std::string> docksInSight() {
        QApplication::processEvents();
        std::vector<std::string> names;
        for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
            if (dock->isVisible() && dock->x() >= 0)
                names.push_back(dock->objectName().chopped(4).toStdString());
        }
        return names;
    }

    void expectHalfIn(Activity activity, const char* what) {
        EXPECT_EQ(tab().activity(), activity) << what;
        const double share = shareOfGraph();
        RecordProperty(what, std::to_string(share));
        EXPECT_GE(share, 0.5) << what;
    }

    void step() {
        user.key(Qt::Key_F7);
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
    }
    void optimise() {
        user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
        waitUntil([this] { return tab().passes().stop().has_value(); });
    }
    void present() {
        user.key(Qt::CTRL | Qt::Key_F5);
        window.setWindowState(Qt::WindowNoState);
        shrinkToLaptop();
    }

    void expectHalfInEachActivity() {
        expectHalfIn(Activity::Editing, "editing");
        step();
        expectHalfIn(Activity::Stepping, "stepping");
        optimise();
        expectHalfIn(Activity::Optimising, "optimising");
        click("passesDockClose");
        click("endStepping");
        user.key(Qt::CTRL | Qt::Key_K);
        user.answer("Algorithms: Dominators");
        expectHalfIn(Activity::Explaining, "explaining");
        click("algorithmClose");
        tab().proofs().markPoint();
        waitUntil([this] { return tab().proofs().proof().has_value(); });
        expectHalfIn(Activity::Proving, "proving");
    }
};

TEST_F(Arrangements, TheGraphOfIrHasHalfOfALaptopBesideOtherTabs) {
    openText(twoFunctions, "first.ll");
    openText(twoFunctions);
    expectHalfInEachActivity();
}

TEST_F(Arrangements, TheGraphOfCHasHalfOfALaptop) {
    openText("int main(void) {\n    int a = 2;\n    return a * a;\n}\n", "a.c");
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("source", "module"));
    expectHalfInEachActivity();
}

TEST_F(Arrangements, TheGraphOfALessonHasHalfOfALaptop) {
    openText("; irloom: task Make it 4.\n; irloom: expect @main() = 4\n" + twoFunctions);
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("palette", "task", "pins", "inspector"));
    expectHalfInEachActivity();
}

TEST_F(Arrangements, TheGraphHasHalfOfAPresentation) {
    openText(twoFunctions);
    present();
    EXPECT_THAT(docksInSight(), testing::IsEmpty());
    expectHalfInEachActivity();
}

TEST_F(Arrangements, EachActivityHasItsOwnPanelsAndGivesTheOthersBack) {
    openText(twoFunctions);
    const std::vector<std::string> editing = docksInSight();
    EXPECT_THAT(editing, UnorderedElementsAre("module", "palette", "inspector", "problems"));
    step();
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("step"));
    user.click(at().operand("ret", 0));
    user.answer("7");
    EXPECT_EQ(docksInSight(), editing);
    EXPECT_THAT(find<QLabel>("statusMessage").text().toStdString(), HasSubstr("ends the run"));
    optimise();
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("passes"));
    click("leavePasses");
    EXPECT_EQ(docksInSight(), editing);
}

TEST_F(Arrangements, WhatTheUserChangesIsKeptForThatActivityAlsoInTheNextWindow) {
    openText(twoFunctions);
    click("paletteDockClose");
    step();
    showPanel("Run");
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("End Stepping");
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("module", "inspector", "problems"));
    user.key(Qt::CTRL | Qt::Key_Q);

    MainWindow next(settings, pathOf("state"));
    User returning(next);
    returning.activate();
    returning.key(Qt::CTRL | Qt::Key_N);
    EXPECT_FALSE(next.workspace().docks()[Dock::Palette].isVisible());
    returning.key(Qt::CTRL | Qt::Key_K);
    returning.answer("Reset Panels");
    EXPECT_TRUE(next.workspace().docks()[Dock::Palette].isVisible());
}

TEST_F(Arrangements, APresentationLeavesNoLargeType) {
    openText(twoFunctions);
    const auto sizes = [this] {
        std::map<std::string, int> largest;
        for (const QWidget* each : window.findChildren<QWidget*>()) {
            each->ensurePolished();
            int& size = largest[each->metaObject()->className() + (" " + each->objectName().toStdString())];
            size = std::max(size, each->fontInfo().pixelSize());
        }
        return largest;
    };
    const auto doEverything = [this] {
        user.click(at().line("%a ="));
        optimise();
        click("leavePasses");
        step();
    };
    doEverything();
    const std::map<std::string, int> before = sizes();
    click("endStepping");
    present();
    doEverything();
    user.key(Qt::CTRL | Qt::Key_F5);
    for (const auto& [name, size] : sizes())
        EXPECT_LE(size, before.contains(name) ? before.at(name) : 16) << name;
}

TEST_F(Arrangements, AFileOpensOnMainAndANewBlockIsNotUnderTheMap) {
    std::string text = "define void @other() {\n  ret void\n}\ndefine void @main(i1 %c) {\n";
    for (int block = 0; block < 9; ++block)
        text += sentence("b{0}:\n  br i1 %c, label %b{1}, label %out{0}\nout{0}:\n  ret void\n", block, block + 1);
    openText(text + "b9:\n  ret void\n}\n");
    EXPECT_THAT(tab().canvas().signatureBar().signature().text.toStdString(), HasSubstr("@main"));
    clickTool("+ Block");
    CanvasView& view = tab().canvas().view();
    const QWidget& map = widget("minimap");
    for (const char* name : {"block", "b0", "out8", "out1", "b9"}) {
        if (name != std::string_view("block"))
            tab().editor().selection().reveal(at().block(name).id());
        const QRect box = view.toGlobal(at().block(name).box());
        EXPECT_TRUE(view.containsGlobal(box.topLeft()) && view.containsGlobal(box.bottomRight())) << name;
        EXPECT_FALSE(box.intersects({map.mapToGlobal(QPoint()), map.size()})) << name;
    }
}

TEST_F(Arrangements, HelpHasTheManualAndTheKeys) {
    openText(twoFunctions);
    chooseFromMenuBar("Help", "Keys");
    const auto found = find<QTreeWidget>("keyList").findItems("Step Over", Qt::MatchRecursive);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0]->text(1), "F10");
    widget("keyList").window()->close();
    user.activate();
    user.key(Qt::Key_F1);
    EXPECT_THAT(find<QTextBrowser>("manualPage").toPlainText().toStdString(), HasSubstr("A first quarter of an hour"));
    User reader(widget("manual"));
    reader.activate();
    click("manualSearch");
    reader.type("Large type on the whole|");
    EXPECT_EQ(find<QListWidget>("manualPages").visualItemRect(find<QListWidget>("manualPages").item(0)), QRect());
    reader.key(Qt::CTRL | Qt::Key_A);
    reader.type("XDG_STATE_HOME");
    EXPECT_THAT(find<QTextBrowser>("manualPage").toPlainText().toStdString(), HasSubstr("XDG_STATE_HOME"));
}

TEST_F(Arrangements, EscapeAnEditAndUndoEachLeaveARefusedPipeline) {
    openText(twoFunctions);
    const std::vector<std::string> editing = docksInSight();
    user.drag(centreOf("chip add"), at().end("entry"));
    const auto beRefused = [this] {
        chooseFromMenuBar("Optimise", "Pipeline…");
        user.type("mem2reg");
        user.key(Qt::Key_Return);
        waitUntil([this] { return find<QLabel>("passStatus").text().contains("unfinished"); });
        EXPECT_THAT(docksInSight(), UnorderedElementsAre("passes"));
    };
    beRefused();
    user.key(Qt::Key_Escape);
    EXPECT_EQ(docksInSight(), editing);
    beRefused();
    user.click(at().line("%a ="));
    user.key(Qt::Key_Escape);
    EXPECT_EQ(docksInSight(), editing);
    beRefused();
    user.click(at().operand("ret", 0));
    user.answer("7");
    EXPECT_EQ(docksInSight(), editing);
    beRefused();
    user.click(at().line("%a ="));
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(docksInSight(), editing);
}

TEST_F(Arrangements, APresentationKeepsTheSourceBesideHalfForTheGraph) {
    openText("int main(void) {\n    int a = 2;\n    return a * a;\n}\n", "a.c");
    present();
    step();
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("source", "step"));
    click("endStepping");
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("Algorithms: Dominators");
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("source", "algorithm"));
    click("algorithmClose");
    expectHalfInEachActivity();
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("source"));
}

TEST_F(Arrangements, APresentationShowsTheInspectorOnRequest) {
    openText(twoFunctions);
    present();
    clickTool("Inspect");
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("inspector"));
    expectHalfIn(Activity::Editing, "inspecting");
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_I);
    EXPECT_THAT(docksInSight(), testing::IsEmpty());
}

TEST_F(Arrangements, AFloatingPanelGoesWithTheLastDocumentAndComesBack) {
    openText(twoFunctions);
    const std::vector<std::string> editing = docksInSight();
    auto& module = find<QDockWidget>("moduleDock");
    user.doubleClick(module.mapToGlobal(module.titleBarWidget()->geometry().center()));
    waitUntil([&] { return module.isFloating(); });
    backToWindow();
    user.key(Qt::CTRL | Qt::Key_W);
    waitUntil([this] { return !window.workspace().current(); });
    EXPECT_FALSE(module.isVisible());
    openText(twoFunctions);
    EXPECT_TRUE(module.isFloating());
    EXPECT_THAT(docksInSight(), testing::UnorderedElementsAreArray(editing));
}

TEST_F(Arrangements, AFieldThatActsOnLosingTheKeyboardBreaksNone) {
    openText(twoFunctions);
    const std::vector<std::string> editing = docksInSight();
    const auto startTypingTarget = [this](const QString& target) {
        chooseFromMenuBar("Optimise", "Machine Code, Step by Step");
        waitUntil([this] { return tab().passes().stop().has_value(); });
        click("machineTarget");
        user.key(Qt::CTRL | Qt::Key_A);
        user.type(target);
        if (QApplication::activePopupWidget())
            user.key(Qt::Key_Escape);
    };
    startTypingTarget("riscv64");
    click("passesDockClose");
    EXPECT_EQ(docksInSight(), editing);
    startTypingTarget("aarch64");
    user.key(Qt::Key_F7);
    waitUntil([this] { return tab().passes().timeline().target.starts_with("aarch64"); });
    EXPECT_EQ(tab().activity(), Activity::Optimising);
    EXPECT_THAT(docksInSight(), UnorderedElementsAre("passes"));
}

} // namespace
} // namespace irloom
