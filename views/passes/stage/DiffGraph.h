#pragma once

#include "codegen/client/FunctionDiff.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/pictures/GraphPlate.h"

namespace irloom {

/// A graph to look at, with a difference's marks on it. Any button drags the paper.
class DiffGraph : public QWidget, private Layer {
public:
    /// The difference outlives the graph, and may change in place.
    DiffGraph(const FunctionDiff& difference, const Theme& theme, const QString& name);
    ~DiffGraph() override;

    /// While it is the same function, the view stays where it is and blocks glide to their new places.
    void showListing(const FunctionListing& listing, const std::string& function);
    const GraphScene& scene() const { return m_scene; }
    CanvasView& view() const { return *m_view; }
    /// A listing of the difference with its marks, for a picture.
    std::unique_ptr<GraphPlate> plate(FunctionListing listing, const QString& caption) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;
    void revealChange();

    const FunctionDiff& m_difference;
    GraphScene m_scene;
    std::unique_ptr<CanvasView> m_view;
    std::string m_function;
    QPoint m_lastPointer;
};

} // namespace irloom
