#include "model/core/Refusal.h"
#include "tests/gui/WindowFixture.h"
#include "views/overlays/figures/RegionFigure.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTest>

namespace irloom {
namespace {

using testing::AllOf;

const std::string counting = R"(define i32 @f(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done

done:
  %low = and i32 %next, 12
  ret i32 %low
}

define void @plain() {
only:
  ret void
}
)";

class Overlaying : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText(counting);
    }

    void toggle(const std::string& name) {
        const auto index = std::ranges::find(overlayKinds(), name, &OverlayKind::name) - overlayKinds().begin();
        user.key(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index));
    }

    /// What is written on a block besides its code, as `[tag] label: items; `.
    std::string notesOn(const QString& block) const {
        const BlockNotes& notes = at().block(block).geometry().notes();
        QString text;
        for (const Tag& tag : notes.tags)
            text += '[' + tag.text + "] ";
        for (const Note& note : llvm::concat<const Note>(notes.above, notes.below))
            text += note.label + ": " + note.items.join(' ') + "; ";
        for (const auto& [line, tag] : notes.beside)
            text += tag.text + "; ";
        return text.toStdString();
    }

    void waitForNote(const QString& block, const std::string& text) const {
        waitUntil([&] { return notesOn(block).find(text) != std::string::npos; });
    }

    std::string legend() const {
        return tab().canvas().findChild<QWidget*>("legend")->accessibleDescription().toStdString();
    }

    /// Of the graph, once it stands still.
    QImage canvasImage() const {
        waitUntil([&] { return tab().canvas().view().glide().starts.empty(); });
        return tab().canvas().view().viewport()->grab().toImage();
    }

    void setOperand(const QString& line, unsigned index, const QString& value) {
        user.click(at().operand(line, index));
        user.answer(value);
    }
};

TEST_F(Overlaying, AreChosenFromTheToolBar) {
    QMenu& menu = tab().overlays().menu();
    // The button does not return until its menu closes.
    QObject::connect(
        &menu, &QMenu::aboutToShow, &menu,
        [&] { QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().front()).center()); },
        Qt::QueuedConnection);
    clickTool("Overlays");
    waitForNote("loop", "trip count: 10");
    EXPECT_EQ(notesOn("loop"), "[header] [latch] [exiting] trip count: 10; ");
    EXPECT_EQ(notesOn("done"), "[exit] ");
    EXPECT_EQ(steps(), 0);
}

TEST_F(Overlaying, WriteTheDepthOfALoopThatIsTooDeepForARegion) {
    constexpr int depth = 17;
    std::string nest = "define void @nest(i1 %c) {\nentry:\n";
    for (int level = 1; level <= depth; ++level)
        nest += sentence("br label %head{0}\nhead{0}:\n", level);
    for (int level = depth; level >= 1; --level)
        nest += sentence("br i1 %c, label %head{0}, label %after{0}\nafter{0}:\n", level);
    openText(nest + "ret void\n}\n", "nest.ll");
    toggle("loops");
    waitForNote("head17", "[depth 17]");
    EXPECT_THAT(notesOn("head16"), AllOf(HasSubstr("[header]"), testing::Not(HasSubstr("depth"))));
}

TEST_F(Overlaying, FollowEditsAndUndo) {
    toggle("loops");
    toggle("liveness");
    waitForNote("loop", "trip count: 10");
    EXPECT_EQ(notesOn("entry"), "live in: ; live out: ; ");
    setOperand("%more =", 1, "%n");
    EXPECT_THAT(ir(), HasSubstr("icmp slt i32 %next, %n"));
    EXPECT_EQ(notesOn("entry"), "live in: %n; live out: %n; ");
    waitForNote("loop", "trip count: smax(1, %n)");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_THAT(notesOn("loop"), Not(HasSubstr("%n)")));
    waitForNote("loop", "trip count: 10");
}

TEST_F(Overlaying, AllSurviveCodeThatIsUnreachableUnfinishedOrInvalid) {
    for (const std::string& name : overlayNames())
        toggle(name);
    waitForNote("loop", "trip count: 10");
    user.drag(at().edgeEnd("entry"), at().header("done"));
    EXPECT_THAT(ir(), HasSubstr("entry:\n  br label %done"));
    EXPECT_THAT(notesOn("done"), HasSubstr("idom: %entry"));
    waitUntil([&] { return legend().find("unknown: the function has errors") != std::string::npos; });
    clickTool("+ Block");
    EXPECT_THAT(ir(), HasSubstr("!irloom.open"));
    EXPECT_THAT(legend(), HasSubstr("Loops: none in this function"));
    EXPECT_FALSE(canvasImage().isNull());
}

TEST_F(Overlaying, ALoopLeavesOutABlockThatIsDraggedIntoIt) {
    openText("define void @g(i1 %c) {\nentry:\n  br label %a\na:\n  br i1 %c, label %b, label %out\nb:\n  br label %a\n"
             "out:\n  ret void\n}\n; irloom: place @g %a -400 200\n; irloom: place @g %b 200 200\n",
             "wide.ll");
    toggle("loops");
    waitUntil([&] { return at().block("a").geometry().notes().above.at(0).otherwise == "unknown"; });
    user.drag(at().header("out"), (at().header("a") + at().header("b")) / 2);
    const auto& region = dynamic_cast<const RegionFigure&>(*tab().canvas().scene().decoration().figures.at(0));
    ASSERT_TRUE(region.shape().boundingRect().contains(at().block("out").box().center()));
    EXPECT_FALSE(region.shape().contains(at().block("out").box().center()));
    EXPECT_TRUE(region.shape().contains(at().block("b").box()));
}

TEST_F(Overlaying, PointingAtAnIntegerTellsItsBits) {
    toggle("ranges");
    waitForNote("loop", "[0, 9]");
    user.moveTo(at().value("%low"));
    EXPECT_THAT(find<QLabel>("hoverCard").text().toStdString(), AllOf(HasSubstr("i32 %low"), HasSubstr("0000??00")));
    user.moveTo(at().header("entry"));
    EXPECT_THROW(widget("hoverCard"), std::runtime_error);
}

TEST_F(Overlaying, ALongListIsCutAndPointingAtItTellsTheRest) {
    QStringList parameters;
    for (int i = 0; i < 60; ++i)
        parameters << QString("i32 %value%1").arg(i);
    openText(QString("declare void @use(...)\ndefine void @g(%1) {\nentry:\n  br label %b\nb:\n"
                     "  call void (...) @use(%1)\n  ret void\n}\n")
                 .arg(parameters.join(", "))
                 .toStdString(),
             "many.ll");
    toggle("liveness");
    EXPECT_THAT(tab().picture(PictureFormat::Svg).bytes(PictureFormat::Svg).toStdString(), HasSubstr(" more<"));
    user.moveTo(at().header("entry") + QPoint(0, 40));
    EXPECT_THAT(find<QLabel>("hoverCard").text().toStdString(), AllOf(HasSubstr("live in"), HasSubstr("%value59")));
}

TEST_F(Overlaying, PointingAtAValueBringsOutItsDefUseArrows) {
    toggle("def-use");
    const QRectF gutter = at().block("loop").mapRectToScene(at().block("loop").geometry().gutterRect());
    const auto darkestInGutter = [&] {
        const QImage image = canvasImage()
                                 .copy(tab().canvas().view().mapFromScene(gutter).boundingRect())
                                 .convertToFormat(QImage::Format_Grayscale8);
        int darkest = 255;
        for (int y = 0; y < image.height(); ++y)
            darkest = std::min<int>(darkest, *std::min_element(image.scanLine(y), image.scanLine(y) + image.width()));
        return darkest;
    };
    const int plain = darkestInGutter();
    EXPECT_LT(plain, 220);
    user.moveTo(at().value("%next"));
    EXPECT_LT(darkestInGutter(), plain);
}

TEST_F(Overlaying, ArrowsAreDrawnAndCoverNoCode) {
    toggle("dominators");
    toggle("post-dominators");
    const QImage image = canvasImage();
    const auto hasInk = [&](const QRectF& area, const QColor& ink) {
        const QRect pixels = tab().canvas().view().mapFromScene(area).boundingRect();
        for (int y = pixels.top(); y < pixels.bottom(); ++y)
            for (int x = pixels.left(); x < pixels.right(); ++x)
                if (image.pixelColor(x, y) == ink)
                    return true;
        return false;
    };
    const QRectF between(at().block("entry").box().bottomLeft(), at().block("loop").box().topRight());
    const QRectF code = tab().canvas().scene().rectOf(at().lineId("%next ="));
    for (const QColor& ink : {Theme::light().analysis.dominator, Theme::light().analysis.postDominator}) {
        EXPECT_TRUE(hasInk(between | at().block("entry").box().translated(0, 40), ink));
        EXPECT_FALSE(hasInk(code, ink));
    }
}

TEST_F(Overlaying, SayWhenTheyHaveNothingToShow) {
    for (const std::string& name : overlayNames())
        toggle(name);
    tab().editor().selection().select(
        tab().editor().snapshot().idOf(tab().editor().snapshot().module().getFunction("plain")));
    waitUntil([&] { return legend().find("no integers") != std::string::npos; });
    EXPECT_EQ(legend(), R"(Loops: none in this function
Irreducible cycles: none in this function
Critical edges: none in this function
Dominators: no block dominates another
Post-dominators: no block post-dominates another
Frontiers: all are empty, since no paths join
Liveness: no value is live into or out of any block
Def-use: no result is used
Known bits and ranges: this function has no integers)");
}

TEST_F(Overlaying, HidingKeepsTheChoiceAndGivesNothingAway) {
    const QRectF plain = tab().canvas().scene().bounds();
    user.key(Qt::CTRL | Qt::Key_H);
    toggle("frontiers");
    EXPECT_EQ(legend(), "Overlays are hidden: Ctrl+H reveals them");
    EXPECT_EQ(tab().canvas().scene().bounds(), plain);
    EXPECT_EQ(notesOn("loop"), "");
    user.key(Qt::CTRL | Qt::Key_H);
    EXPECT_EQ(notesOn("loop"), "frontier: %loop; ");
    user.key(Qt::ALT | Qt::Key_0);
    EXPECT_EQ(legend(), "");
    EXPECT_EQ(tab().canvas().scene().bounds(), plain);
}

TEST_F(Overlaying, AppearInExportedAndCopiedPictures) {
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    const int plainHeight = QGuiApplication::clipboard()->image().height();
    toggle("loops");
    waitForNote("loop", "trip count: 10");
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    EXPECT_GT(QGuiApplication::clipboard()->image().height(), plainHeight);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    chooseFile("graph");
    backToWindow();
    EXPECT_THAT(contentsOf("graph.svg"),
                AllOf(HasSubstr(">loop, depth 1<"), HasSubstr(">trip count<"), HasSubstr(">Loops<")));
}

} // namespace
} // namespace irloom
