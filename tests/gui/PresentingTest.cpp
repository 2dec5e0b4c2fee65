#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"

#include <QApplication>
#include <QDockWidget>
#include <QScreen>

namespace irloom {

namespace {

class Presenting : public WindowFixture {
protected:
    long docksInSight() { return std::ranges::count_if(window.findChildren<QDockWidget*>(), &QWidget::isVisible); }
    int canvasLightness() { return tab().canvas().view().grab().toImage().pixelColor(3, 3).lightness(); }
    void switchTheme() {
        const int before = canvasLightness();
        chooseFromMenuBar("View", "Dark Theme");
        waitUntil([&] { return canvasLightness() != before; });
    }
};

TEST_F(Presenting, FillsTheScreenInLargeTypeAndGivesEverythingBack) {
    openText("define i32 @f(i32 %x) {\nentry:\n  ret i32 0\n}\n");
    const long docks = docksInSight();
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return window.isFullScreen() && tab().canvas().view().zoom() > 1.4; });
    EXPECT_EQ(docksInSight(), 0);
    user.drag(at().value("%x"), at().operand("ret", 0));
    EXPECT_THAT(ir(), HasSubstr("ret i32 %x"));
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_THAT(ir(), HasSubstr("ret i32 0"));
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return !window.isFullScreen() && tab().canvas().view().zoom() <= 1; });
    EXPECT_EQ(docksInSight(), docks);
}

TEST_F(Presenting, CanBeEndedWithTheMouseOnASmallProjector) {
    openText(sumInMemory);
    user.key(Qt::ALT | Qt::Key_1);
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return window.isFullScreen(); });
    window.setWindowState(Qt::WindowNoState);
    window.resize(1024, 768);
    waitUntil([this] { return window.size() == QSize(1024, 768); });
    ASSERT_LE(widget("toolBar").sizeHint().width(), 1024);
    clickTool("End");
    EXPECT_GT(docksInSight(), 0);
}

TEST_F(Presenting, GivesEachDockItsPlaceBack) {
    openText(sumInMemory);
    shrinkToLaptop();
    user.key(Qt::CTRL | Qt::Key_R);
    waitUntil([this] { return !tab().runPanel().isRunning(); });
    const auto widthsInSight = [this] {
        std::map<QString, int> widths;
        for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
            if (dock->isVisible() && dock->x() >= 0)
                widths[dock->objectName()] = dock->width();
        }
        return widths;
    };
    const auto before = widthsInSight();
    ASSERT_TRUE(before.contains("runDock"));
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return window.isFullScreen(); });
    // The screen of the tests is smaller than the window, as no real one is.
    window.setWindowState(Qt::WindowNoState);
    shrinkToLaptop();
    user.key(Qt::CTRL | Qt::Key_F5);
    EXPECT_EQ(widthsInSight(), before);
}

TEST_F(Presenting, OverlaysAreHiddenAndRevealedFromTheToolBar) {
    openText(sumInMemory);
    user.key(Qt::CTRL | Qt::Key_F5);
    const QRectF plain = tab().canvas().scene().bounds();
    user.key(Qt::ALT | Qt::Key_7);
    const QRectF withLiveness = tab().canvas().scene().bounds();
    EXPECT_GT(withLiveness.height(), plain.height());
    clickTool("Hide");
    EXPECT_EQ(tab().canvas().scene().bounds(), plain);
    user.key(Qt::CTRL | Qt::Key_H);
    EXPECT_EQ(tab().canvas().scene().bounds(), withLiveness);
}

TEST_F(Presenting, AnotherThemeKeepsTheLargeTypeAndTheZoom) {
    openText(sumInMemory);
    user.key(Qt::CTRL | Qt::Key_F5);
    waitUntil([this] { return window.isFullScreen(); });
    user.key(Qt::CTRL | Qt::Key_Plus);
    const CanvasView& view = tab().canvas().view();
    const QRectF area = view.visibleArea();
    const QFont font = view.font();
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("Dark Theme");
    waitUntil([this] { return settings.value("window/dark").toBool(); });
    EXPECT_LT(canvasLightness(), 60);
    EXPECT_EQ(view.font(), font);
    EXPECT_EQ(view.visibleArea(), area);
}

TEST_F(Presenting, AnotherThemeKeepsTheDocumentsAndTheirHistory) {
    openText("define void @first() {\n  ret void\n}\n", "first.ll");
    openText(sumInMemory);
    user.click(at().line("store i32 %next"));
    user.key(Qt::Key_Delete);
    const std::string edited = ir();
    user.key(Qt::ALT | Qt::Key_1);
    switchTheme();
    EXPECT_LT(canvasLightness(), 60);
    EXPECT_LT(QApplication::palette().window().color().lightness(), 60);
    EXPECT_TRUE(settings.value("window/dark").toBool());
    EXPECT_EQ(window.workspace().tabs().front()->title(), "first.ll");
    EXPECT_EQ(ir(), edited);
    EXPECT_EQ(tab().overlays().menu().menuAction()->iconText(), "Overlays: 1 ▾");
    waitUntil([&] { return tab().textPane().rawText().toStdString() == edited; });
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), sumInMemory);
    switchTheme();
    writeFile("sample.ll", "define void @changed() {\n  ret void\n}\n");
    waitUntil([this] { return ir().find("@changed") != std::string::npos; });
}

} // namespace

} // namespace irloom
