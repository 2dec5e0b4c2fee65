#pragma once

#include "views/canvas/scene/Layer.h"
#include "views/pictures/GraphPlate.h"
#include "views/step/StepOverlay.h"

#include <QWidget>

class QLabel;

namespace irloom {

/// The graph of a function that is being stepped and is not in the document. A click selects a line, and a drag moves
/// the paper.
class LinkedStage : public QWidget, private Layer {
    Q_OBJECT

public:
    LinkedStage(Stepper& stepper, const Theme& theme);
    ~LinkedStage() override;

    CanvasView& view() const { return *m_view; }
    std::unique_ptr<GraphPlate> plate() const;

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    QString homeName() const;
    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;

    Stepper& m_stepper;
    GraphScene m_scene;
    std::unique_ptr<CanvasView> m_view;
    QLabel* m_heading;
    std::unique_ptr<StepOverlay> m_overlay;
    /// What the scene shows, and the line that it was last scrolled to.
    std::optional<std::pair<std::string, FunctionId>> m_shown;
    InstructionId m_revealed;
    QPoint m_lastPointer;
};

} // namespace irloom
