#pragma once

#include "views/canvas/widgets/CanvasView.h"
#include "views/pictures/GraphPlate.h"

#include <QWidget>

class QLabel;

namespace irloom {

class Document;
class Selection;

/// Who calls whom, drawn as a graph whose blocks are functions. It does no work while it is hidden.
class CallGraphView : public QWidget, private Layer {
    Q_OBJECT

public:
    CallGraphView(const Document& document, const Selection& selection, const Theme& theme, QWidget* parent = nullptr);
    ~CallGraphView() override;

    /// A function's block has that function's id.
    const GraphScene& scene() const { return m_scene; }
    CanvasView& view() const { return *m_view; }
    std::unique_ptr<GraphPlate> plate() const;

Q_SIGNALS:
    /// By a double click, or by Enter.
    void chosen(irloom::FunctionId function);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintBlock(QPainter& painter, const BlockShape& block) const override;
    void refresh();
    void showCalls();
    void grow(BlockId block);
    void followMouse(const QMouseEvent& event);
    bool followKey(int key);
    void moveTowards(QPointF direction);
    void setCurrent(BlockId block);

    const Document& m_document;
    const Selection& m_selection;
    GraphScene m_scene;
    std::unique_ptr<CanvasView> m_view;
    QLabel* m_note;
    bool m_isOutdated = true;
    /// The function on show, and then each that was clicked.
    std::vector<FunctionId> m_grown;
    BlockId m_current;
    QPointF m_pressedAt;
    QPointF m_draggedTo;
};

} // namespace irloom
