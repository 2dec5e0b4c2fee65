#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"
#include "views/navigation/CallGraphView.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>

namespace irloom {

namespace {

constexpr const char* echoForEver = R"(declare i32 @puts(ptr)
define void @spin(ptr %text) {
  call i32 @puts(ptr %text)
  br label %again
again:
  br label %again
}
)";

enum class Detour : std::uint8_t { Theme, Tab, ThemeInAnotherTab };

/// The document under test is the second of two.
class KeepingState : public WindowFixture, public testing::WithParamInterface<Detour> {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText("define void @other() {\n  ret void\n}\n", "other.ll");
    }

    void takeDetour() {
        if (GetParam() != Detour::Theme)
            user.key(Qt::CTRL | Qt::Key_PageUp);
        ASSERT_EQ(tab().title(), GetParam() == Detour::Theme ? "sample.ll" : "other.ll");
        if (GetParam() != Detour::Tab)
            chooseFromMenuBar("View", "Dark Theme");
        if (GetParam() != Detour::Theme)
            user.key(Qt::CTRL | Qt::Key_PageDown);
        ASSERT_EQ(tab().title(), "sample.ll");
        ASSERT_EQ(tab().editor().theme().surface, expectedTheme().surface);
    }

    static Theme expectedTheme() { return GetParam() == Detour::Tab ? Theme::light() : Theme::dark(); }

    static bool shows(QWidget& widget, const QColor& colour) {
        const QImage image = widget.grab().toImage();
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (image.pixel(x, y) == colour.rgb())
                    return true;
            }
        }
        return false;
    }

    void step(QKeyCombination key) {
        user.key(key);
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
    }
};

TEST_P(KeepingState, OfARunWithItsArgumentsInputAndOutput) {
    openText(echoForEver);
    user.key(Qt::Key_F5);
    click("runInput");
    user.type("typed input");
    enter("runTimeLimit", "0");
    enter("runArgument0", "\"hello\"");
    waitUntil([this] { return find<QPlainTextEdit>("runOutput").toPlainText() == "hello\n"; });
    takeDetour();
    EXPECT_TRUE(tab().runPanel().isRunning());
    EXPECT_EQ(find<QPlainTextEdit>("runOutput").toPlainText(), "hello\n");
    EXPECT_EQ(find<QPlainTextEdit>("runInput").toPlainText(), "typed input");
    EXPECT_EQ(find<QLineEdit>("runArgument0").text(), "\"hello\"");
    EXPECT_EQ(find<QLabel>("runResult").palette().windowText().color(), expectedTheme().mutedText);
    click("stopButton");
    waitUntil([this] { return !tab().runPanel().isRunning(); });
}

TEST_P(KeepingState, OfSteppingAndBreakpoints) {
    openText("define i8 @f() {\n  %a = add i8 1, 2\n  %b = add i8 %a, 3\n  %c = add i8 %b, 4\n  ret i8 %c\n}\n");
    user.click(at().line("ret"));
    user.key(Qt::Key_F9);
    step(Qt::Key_F7);
    step(Qt::Key_F11);
    takeDetour();
    EXPECT_EQ(tab().stepper().current(), at().lineId("%b = "));
    step(Qt::Key_F8);
    EXPECT_EQ(tab().stepper().current(), at().lineId("ret"));
}

TEST_P(KeepingState, OfTheTimelineAndItsStop) {
    openText(sumInMemory);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_O);
    waitUntil([this] { return tab().passes().stop().has_value(); });
    user.key(Qt::CTRL | Qt::Key_Comma);
    const auto stop = tab().passes().stop();
    takeDetour();
    EXPECT_EQ(tab().passes().stop(), stop);
    EXPECT_TRUE(shows(widget("passStage"), expectedTheme().graph.blockHeader));
    click("adopt");
    waitUntil([this] { return steps() == 1; });
    EXPECT_THAT(ir(), Not(HasSubstr("alloca")));
}

TEST_P(KeepingState, OfTheCanvasAndItsOverlays) {
    openText(sumInMemory);
    user.click(at().header("entry"));
    user.key(Qt::Key_C);
    user.key(Qt::ALT | Qt::Key_7);
    user.key(Qt::CTRL | Qt::Key_Plus);
    user.turnWheel(at().header("test"), -1);
    const CanvasView& view = tab().canvas().view();
    const QRectF area = view.visibleArea();
    takeDetour();
    EXPECT_EQ(view.visibleArea(), area);
    EXPECT_TRUE(at().block("entry").geometry().isCollapsed());
    ASSERT_EQ(tab().canvas().scene().decoration().legend.size(), 1U);
    EXPECT_EQ(tab().canvas().scene().decoration().legend.front().ink, expectedTheme().analysis.liveness);
}

TEST_P(KeepingState, OfTheCallGraphsZoom) {
    openText(echoForEver);
    user.key(Qt::CTRL | Qt::Key_G);
    const CanvasView& view = tab().canvas().callGraph().view();
    const double fitted = view.zoom();
    user.turnWheel(view.mapToGlobal(view.rect().center()), 2, Qt::ControlModifier);
    const double zoom = view.zoom();
    ASSERT_NE(zoom, fitted);
    takeDetour();
    EXPECT_EQ(view.zoom(), zoom);
}

TEST_P(KeepingState, OfTheCursorTheHistoryAndTheBanner) {
    openText(std::string(sumInMemory) + echoForEver);
    clickTool("+ Block");
    writeFile("sample.ll", echoForEver);
    waitUntil([this] { return tab().banner().isVisible(); });
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("@spin");
    backToWindow();
    user.key(Qt::Key_F6);
    user.key(Qt::SHIFT | Qt::Key_End);
    const TextPane& text = tab().textPane();
    const auto place = [&] {
        return std::tuple(text.textCursor().anchor(), text.textCursor().position(), text.verticalScrollBar()->value());
    };
    const auto before = place();
    ASSERT_GT(std::get<2>(before), 0);
    takeDetour();
    EXPECT_EQ(place(), before);
    EXPECT_TRUE(tab().banner().isVisible());
    user.key(Qt::CTRL | Qt::Key_BracketLeft);
    EXPECT_EQ(tab().editor().snapshot().find(tab().editor().selection().function())->getName(), "sum");
}

TEST_P(KeepingState, OfTheAssemblyTarget) {
    openText(sumInMemory);
    window.workspace().docks().show(Dock::Assembly);
    enter("assemblyTarget", "wasm32-wasi");
    const CodeView& code = *tab().assembly().findChild<CodeView*>();
    waitUntil([&] { return code.rawText().contains("local.get"); });
    takeDetour();
    EXPECT_EQ(tab().assembly().options().target, "wasm32-wasi");
    EXPECT_TRUE(code.rawText().contains("local.get"));
}

TEST_P(KeepingState, ButNoColourOfTheOtherTheme) {
    openText(sumInMemory);
    user.click(at().line("%product"));
    takeDetour();
    const Theme other = GetParam() == Detour::Tab ? Theme::dark() : Theme::light();
    for (const auto dock : {Dock::Problems, Dock::Run, Dock::Step, Dock::Passes, Dock::Builder}) {
        window.workspace().docks().show(dock);
        QApplication::processEvents();
        for (const Ink ink : {&Theme::window, &Theme::surface, &Theme::border, &Theme::selection}) {
            // An edge of a letter may happen to have the colour, but no run of pixels does.
            const QImage image = window.grab().toImage();
            const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
            const QRgb* end = pixels + (static_cast<std::ptrdiff_t>(image.width()) * image.height());
            EXPECT_EQ(std::search_n(pixels, end, 16, (other.*ink).rgb()), end) << (other.*ink).name().toStdString();
        }
    }
}

std::string nameOfDetour(const testing::TestParamInfo<Detour>& info) {
    return std::array{"Theme", "Tab", "ThemeInAnotherTab"}.at(info.index);
}

INSTANTIATE_TEST_SUITE_P(Through, KeepingState, testing::Values(Detour::Theme, Detour::Tab, Detour::ThemeInAnotherTab),
                         nameOfDetour);

} // namespace

} // namespace irloom
