#pragma once

#include "codegen/client/FunctionDiff.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/pictures/GraphPlate.h"

namespace irloom {

class LegendBar;

/// A graph to look at, with a difference's marks on it. Any button drags the paper.
class DiffGraph : public QWidget, private Layer {
public:
    /// The difference outlives the graph, and may change in place.
    DiffGraph(const FunctionDiff& difference, const Theme& theme, const QString& name);
    ~DiffGraph() override;

    /// It may add to the listing what its decoration needs.
    using Decorator = std::function<Decoration(FunctionListing&)>;
    void setDecorator(Decorator decorator) { m_decorator = std::move(decorator); }

    /// While it is the same function, blocks glide to their new places. The view moves only to show a change.
    void showListing(FunctionListing listing, const std::string& function);
    /// Brings a line into sight and frames it, until another listing is shown.
    void pointAt(InstructionId line);
    InstructionId pointedLine() const { return m_pointed; }
    /// Lights the lines of that origin, in this listing and later ones, and brings one into sight.
    void light(IrOrigin origin);
    std::vector<InstructionId> litLines() const;
    /// Hears of a click that is no drag. There may be no line under it.
    std::function<void(InstructionId)> onClick;

    const GraphScene& scene() const { return m_scene; }
    CanvasView& view() const { return *m_view; }
    /// A listing of the difference with its marks, for a picture.
    std::unique_ptr<GraphPlate> plate(FunctionListing listing, const QString& caption) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;
    void paintLinesFromAfar(QPainter& painter, const BlockShape& block) const;
    bool isLit(InstructionId line) const { return m_lit != IrOrigin::None && m_difference.originOf(line) == m_lit; }
    void paintSpillTag(QPainter& painter, const BlockShape& block, std::size_t line) const;
    bool revealAnyOf(const std::vector<InstructionId>& lines);
    std::vector<QRectF> changedAreas() const;
    void revealChange();
    void aimSpotlight(QPointF point);

    const FunctionDiff& m_difference;
    GraphScene m_scene;
    std::unique_ptr<CanvasView> m_view;
    LegendBar* m_legend;
    Decorator m_decorator;
    InstructionId m_pointed;
    std::string m_function;
    IrOrigin m_lit = IrOrigin::None;
    QPoint m_lastPointer;
    QPoint m_pressedAt;
};

} // namespace irloom
