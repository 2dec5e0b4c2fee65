#include "tests/canvas/CanvasFixture.h"
#include "views/canvas/widgets/EdgeEndsLayer.h"
#include "views/canvas/widgets/Minimap.h"

#include <QTest>

namespace irloom {
namespace {

/// Each block goes on to the next, and the first also to the last.
std::string ladderOf(int blocks) {
    QString text = QString("define void @ladder(i1 %c) {\nb0:\n  br i1 %c, label %b1, label %b%1\n").arg(blocks - 1);
    for (int i = 1; i + 1 < blocks; ++i)
        text += QString("b%1:\n  br label %b%2\n").arg(i).arg(i + 1);
    return (text + QString("b%1:\n  ret void\n}\n").arg(blocks - 1)).toStdString();
}

std::string switchOf(int cases) {
    QString text = "define void @pick(i32 %n) {\nentry:\n  switch i32 %n, label %out [\n";
    for (int i = 0; i < cases; ++i)
        text += QString("    i32 %1, label %out\n").arg(i);
    return (text + "  ]\nout:\n  ret void\n}\n").toStdString();
}

class PaintCounter : public Layer {
public:
    explicit PaintCounter(const CanvasView& view) : m_scene(dynamic_cast<GraphScene&>(*view.scene())) {
        m_scene.addLayer(this);
    }
    ~PaintCounter() override { m_scene.removeLayer(this); }

    int count() const { return m_count; }
    void paintBlock(QPainter& /*painter*/, const BlockShape& /*block*/) const override { ++m_count; }

private:
    GraphScene& m_scene;
    mutable int m_count = 0;
};

class Reading : public CanvasFixture {
protected:
    QPoint cornerOf(const QString& block) const { return canvas.view().toGlobal(at.block(block).box()).topLeft(); }
    bool isCollapsed(const QString& block) const { return at.block(block).geometry().isCollapsed(); }
    bool isInSight(const QString& block) const { return canvas.view().visibleArea().intersects(at.block(block).box()); }
    Minimap& minimap() const { return *dynamic_cast<Minimap*>(canvas.view().findChild<QWidget*>("minimap")); }

    QPoint toggleOf(const QString& block) const {
        const BlockItem& item = at.block(block);
        return canvas.view().toGlobal(item.mapRectToScene(item.geometry().toggleRect())).center();
    }

    QPoint onMap(const QString& block) const {
        return minimap().mapToGlobal(minimap().projection().map(at.block(block).box().center()).toPoint());
    }

    QImage lookOf(const QString& block) {
        const QRect area = canvas.view().toGlobal(at.block(block).box());
        return canvas.grab({canvas.mapFromGlobal(area.topLeft()), QSize(30, 20)}).toImage();
    }
};

TEST_F(Reading, TheSelectedBlockStaysStillThroughAnEditAndItsUndo) {
    user.click(at.line("%next ="));
    user.key(Qt::Key_K);
    user.click(at.header("done"));
    const QPoint corner = cornerOf("done");
    const QPoint entry = cornerOf("entry");
    document.undo();
    EXPECT_EQ(cornerOf("done"), corner);
    EXPECT_GT(cornerOf("entry").y(), entry.y());
    document.redo();
    EXPECT_EQ(cornerOf("done"), corner);
}

TEST_F(Reading, OtherBlocksGlideButAreFoundAtOnceWhereTheyWillStand) {
    user.click(at.line("%next ="));
    const BlockItem& done = at.block("done");
    const double top = done.pos().y();
    canvas.insertAtSelection(paletteItem(Opcode::Add));
    const Glide& glide = canvas.view().glide();
    ASSERT_TRUE(glide.starts.contains(done.id()));
    EXPECT_EQ(done.pos().y() + glide.starts.at(done.id()).y(), top);
    EXPECT_FALSE(glide.starts.contains(at.block("loop").id()));
    EXPECT_EQ(canvas.scene().hitAt(done.pos() + QPointF(20, 3)).block, done.id());
    EXPECT_TRUE(QTest::qWaitFor([&] { return glide.starts.empty(); }));
}

TEST_F(Reading, AnEditThatChangesNoSizeLaysNothingOut) {
    const std::uint64_t arrangement = canvas.scene().arrangement();
    user.click(at.operand("%next =", 1));
    user.answer("2");
    EXPECT_THAT(ir(), HasSubstr("add i32 %i, 2"));
    EXPECT_EQ(canvas.scene().arrangement(), arrangement);
}

TEST_F(Reading, ANewBlockLandsInFreeSpaceAndPushesNothingAside) {
    const QPoint corner = cornerOf("loop");
    user.doubleClick(canvas.view().toGlobal(at.block("loop").box()).topRight() + QPoint(30, 60));
    const std::vector<BlockItem*>& blocks = canvas.scene().blocks();
    ASSERT_EQ(blocks.size(), 4U);
    EXPECT_EQ(cornerOf("loop"), corner);
    user.key(Qt::CTRL | Qt::Key_B);
    ASSERT_EQ(blocks.size(), 5U);
    for (const BlockItem* one : blocks)
        EXPECT_EQ(
            std::ranges::count_if(blocks, [&](const BlockItem* other) { return one->box().intersects(other->box()); }),
            1);
}

TEST_F(Reading, TheArrowInTheHeaderCollapsesABlockAndStaysUnderThePointer) {
    const QRectF whole = at.block("loop").box();
    const QPoint toggle = toggleOf("loop");
    user.click(toggle);
    EXPECT_LT(at.block("loop").box().height(), 40);
    EXPECT_EQ(toggleOf("loop"), toggle);
    const EdgeId exit{at.block("loop").id(), 1};
    EXPECT_TRUE(canvas.scene().portRect(exit).contains(canvas.scene().edge(exit)->points().front()));
    user.click(toggle);
    EXPECT_EQ(at.block("loop").box(), whole);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(Reading, KeysAndTheMenuCollapseAndExpand) {
    user.click(at.line("%next ="));
    user.key(Qt::Key_C);
    EXPECT_TRUE(isCollapsed("loop"));
    user.key(Qt::Key_Down);
    EXPECT_EQ(selection.current(), ValueId(at.block("done").id()));
    user.key(Qt::SHIFT | Qt::Key_C);
    EXPECT_TRUE(isCollapsed("entry") && isCollapsed("done"));
    user.chooseFromMenu(at.header("done"), "Collapse or Expand Block");
    EXPECT_FALSE(isCollapsed("done"));
    user.key(Qt::SHIFT | Qt::Key_E);
    EXPECT_FALSE(isCollapsed("entry") || isCollapsed("loop"));
}

TEST_F(Reading, RevealingOrDroppingALineExpandsItsBlock) {
    user.key(Qt::SHIFT | Qt::Key_C);
    selection.reveal(at.lineId("%next ="));
    EXPECT_FALSE(isCollapsed("loop"));
    EXPECT_TRUE(isCollapsed("done"));
    dropFromPalette(Opcode::Sub, at.header("done"));
    EXPECT_THAT(ir(), HasSubstr("sub"));
    EXPECT_FALSE(isCollapsed("done"));
    EXPECT_TRUE(isCollapsed("entry"));
}

TEST_F(Reading, TheMinimapComesWhenNeededAndMovesTheView) {
    EXPECT_FALSE(minimap().isVisible());
    document.load(ladderOf(60));
    ASSERT_TRUE(minimap().isVisible());
    user.click(onMap("b30"));
    EXPECT_TRUE(isInSight("b30"));
    user.drag(onMap("b30"), onMap("b59"));
    EXPECT_TRUE(isInSight("b59"));
    user.key(Qt::CTRL | Qt::Key_9);
    EXPECT_FALSE(minimap().isVisible());
}

TEST_F(Reading, HoveringAnEdgeFramesBothItsEnds) {
    const QImage entry = lookOf("entry");
    const QImage loop = lookOf("loop");
    const QImage done = lookOf("done");
    user.moveTo(at.edge("entry"));
    EXPECT_NE(lookOf("entry"), entry);
    EXPECT_NE(lookOf("loop"), loop);
    EXPECT_EQ(lookOf("done"), done);
    EXPECT_EQ(canvas.edgeEnds().caption(), "");
}

TEST_F(Reading, AnEndOutOfSightIsNamedByThePointer) {
    document.load(ladderOf(60));
    const auto* chip = canvas.findChild<QWidget*>("edgeEnds");
    user.moveTo(at.port("b0", 1));
    EXPECT_EQ(canvas.edgeEnds().caption(), "to b59 ↓");
    EXPECT_TRUE(chip->isVisible());
    user.moveTo(at.header("b0"));
    EXPECT_FALSE(chip->isVisible());
}

TEST_F(Reading, AHugeSwitchOpensAtItsTextWithItsPortsApart) {
    document.load(switchOf(500));
    const BlockItem& entry = at.block("entry");
    EXPECT_TRUE(canvas.view().visibleArea().contains(entry.pos()));
    for (std::size_t port = 0; port < 500; ++port)
        ASSERT_LT(entry.geometry().portRect(port).right(), entry.geometry().portRect(port + 1).left());
}

TEST_F(Reading, TheCasesOfAHugeSwitchStandInColumnsNearTheirPorts) {
    document.load(switchOf(500));
    const BlockItem& entry = at.block("entry");
    EXPECT_LT(entry.box().height(), 400);
    for (const unsigned successor : {1U, 250U, 500U}) {
        const EdgeId edge{entry.id(), successor};
        const QPointF label = canvas.scene().successorRect(edge).center();
        EXPECT_EQ(canvas.scene().hitAt(label).edge(), edge);
        EXPECT_NEAR(label.x(), canvas.scene().portRect(edge).center().x(), 700);
    }
}

TEST_F(Reading, OnlyBlocksInSightArePainted) {
    document.load(ladderOf(200));
    const PaintCounter counter(canvas.view());
    canvas.view().viewport()->grab();
    EXPECT_THAT(counter.count(), testing::AllOf(testing::Gt(2), testing::Lt(20)));
}

TEST_F(Reading, EachHoverAsksForAFrame) {
    for (const char* block : {"entry", "loop", "done"}) {
        const PaintCounter counter(canvas.view());
        QCoreApplication::processEvents();
        const int before = counter.count();
        user.moveTo(at.header(block));
        EXPECT_TRUE(QTest::qWaitFor([&] { return counter.count() > before; }));
    }
}

} // namespace
} // namespace irloom
