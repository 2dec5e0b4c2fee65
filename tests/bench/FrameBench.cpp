#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/ValueEdits.h"
#include "tests/bench/Measure.h"
#include "views/canvas/CanvasPane.h"
#include "views/overlays/OverlayKind.h"

#include <QTest>

#include <benchmark/benchmark.h>

namespace irloom {
namespace {

constexpr int blocksInLoop = 4;
constexpr int framesInGesture = 60;

/// A run of loops, each around an if and an else. Every loop may also leave for the one exit.
std::string functionOf(int blocks) {
    const QString loop = R"(head.#:
  %a.# = load i32, ptr %p
  %c.# = icmp slt i32 %a.#, 100
  br i1 %c.#, label %then.#, label %else.#
then.#:
  %t.# = add i32 %a.#, 1
  store i32 %t.#, ptr %p
  br label %latch.#
else.#:
  %e.# = icmp eq i32 %a.#, 200
  br i1 %e.#, label %exit, label %latch.#
latch.#:
  %l.# = icmp ne i32 %a.#, 7
  br i1 %l.#, label %head.#, label %head.$
)";
    QString text = "define void @f(ptr %p) {\nentry:\n  br label %head.0\n";
    const int loops = (blocks / blocksInLoop) - 1;
    for (int i = 0; i < loops; ++i)
        text += QString(loop).replace('#', QString::number(i)).replace('$', QString::number(i + 1));
    text += QString("head.%1:\n  br label %last\nlast:\n  br label %exit\nexit:\n  ret void\n}\n").arg(loops);
    return text.toStdString();
}

/// A canvas that looks at the middle of a function, at its natural size.
class Stage {
public:
    explicit Stage(int blocks, const OverlayChoice& overlays = {}) {
        m_canvas.setDecorator([this, overlays](const FunctionListing& listing) {
            return decorate(overlays, m_document.snapshot(), listing, {}, m_canvas.scene().theme());
        });
        m_canvas.resize(1100, 700);
        m_document.load(functionOf(blocks));
        m_canvas.show();
        const QString name = QString("then.%1").arg(blocks / blocksInLoop / 2);
        m_block = *llvm::find_if(m_canvas.scene().blocks(),
                                 [&](const BlockItem* each) { return each->listing().name == name; });
        QCoreApplication::processEvents();
        m_canvas.view().setCamera({m_block->box().center(), 1});
    }

    double blocksInSight() const {
        return static_cast<double>(llvm::count_if(m_canvas.scene().blocks(), [&](const BlockItem* each) {
            return each->box().intersects(m_canvas.view().visibleArea());
        }));
    }

    /// The mean time from a move of the mouse to the painted frame, as a block's header is carried round a circle:
    /// the left button drags the block and the middle one pans. Nothing if the block did not follow.
    std::optional<double> secondsPerFrame(Qt::MouseButton button) {
        QWindow* window = m_canvas.windowHandle();
        const QPoint start = header();
        QTest::mousePress(window, button, {}, start);
        double seconds = 0;
        bool followed = true;
        for (int frame = 1; frame <= framesInGesture; ++frame) {
            const QLineF radius = QLineF::fromPolar(80, 360.0 * frame / framesInGesture);
            const QPoint point = start + radius.p2().toPoint() - QPoint(80, 0);
            seconds += secondsOf([&] {
                QTest::mouseMove(window, point);
                QCoreApplication::processEvents();
            });
            followed &= (header() - point).manhattanLength() <= 2;
        }
        QTest::mouseRelease(window, button, {}, start);
        QCoreApplication::processEvents();
        return followed ? std::optional(seconds / framesInGesture) : std::nullopt;
    }

    /// From renaming the block, which makes it wider, to the painted frame.
    double secondsPerEdit() {
        const double seconds = secondsOf([&] {
            llvm::cantFail(m_document.apply(Rename{m_block->id(), std::string(60, 'x')}));
            QCoreApplication::processEvents();
        });
        m_document.undo();
        m_canvas.view().endGlide();
        return seconds;
    }

private:
    QPoint header() const {
        return m_canvas.mapFromGlobal(m_canvas.view().toGlobal(m_canvas.scene().headerRect(m_block->id())).center());
    }

    Document m_document;
    Selection m_selection{m_document};
    Theme m_theme = Theme::light();
    CanvasPane m_canvas{m_document, m_selection, m_theme};
    const BlockItem* m_block = nullptr;
};

/// Among 2,000 blocks, by turns with the same gesture among 20. The reported time is that of a large drag's frame.
void frameAmongManyBlocksAgainstFew(benchmark::State& state) {
    Stage few(20);
    Stage many(2000);
    std::map<std::string, std::vector<double>> samples;
    while (state.KeepRunning()) {
        for (const auto& [name, button] :
             {std::pair<std::string, Qt::MouseButton>{"drag", Qt::LeftButton}, {"pan", Qt::MiddleButton}}) {
            const std::optional<double> small = few.secondsPerFrame(button);
            const std::optional<double> large = many.secondsPerFrame(button);
            if (!small || !large)
                return state.SkipWithError("the block did not follow the mouse");
            samples[name + "_20_ms"].push_back(1000 * *small);
            samples[name + "_2000_ms"].push_back(1000 * *large);
            samples[name + "_ratio"].push_back(*large / *small);
        }
        state.SetIterationTime(samples["drag_2000_ms"].back() / 1000);
    }
    for (const auto& [name, values] : samples)
        state.counters[name] = percentile(values, 0.5);
    state.counters["in_sight_20"] = few.blocksInSight();
    state.counters["in_sight_2000"] = many.blocksInSight();
}
BENCHMARK(frameAmongManyBlocksAgainstFew)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

/// Among 500 blocks, with every overlay by turns with none. The reported time is that of an edit with overlays.
void everyOverlayAgainstNone(benchmark::State& state) {
    Stage plain(500);
    Stage overlaid(500, overlaysNamed(overlayNames()));
    std::map<std::string, std::vector<double>> samples;
    const auto record = [&](const std::string& name, double without, double with) {
        samples[name + "_ms"].push_back(1000 * with);
        samples[name + "_ratio"].push_back(with / without);
    };
    while (state.KeepRunning()) {
        for (const auto& [name, button] : {std::pair{"drag", Qt::LeftButton}, {"pan", Qt::MiddleButton}}) {
            const std::optional<double> without = plain.secondsPerFrame(button);
            const std::optional<double> with = overlaid.secondsPerFrame(button);
            if (!without || !with)
                return state.SkipWithError("the block did not follow the mouse");
            record(name, *without, *with);
        }
        record("edit", plain.secondsPerEdit(), overlaid.secondsPerEdit());
        state.SetIterationTime(samples["edit_ms"].back() / 1000);
    }
    for (const auto& [name, values] : samples)
        state.counters[name] = percentile(values, 0.5);
}
BENCHMARK(everyOverlayAgainstNone)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
