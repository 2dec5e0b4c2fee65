#pragma once

#include "views/canvas/layers/ProblemLayer.h"
#include "views/gestures/CanvasActions.h"
#include "views/gestures/GestureRunner.h"

#include <QTimer>

namespace irloom {

/// Reads the mouse over the view and the signature bar: tells hovers, clicks and drags apart, and starts the gesture
/// that belongs to what was pressed.
class PointerInput : public QObject {
    Q_OBJECT

public:
    PointerInput(CanvasContext& context, GestureRunner& runner, CanvasActions& actions, const ProblemLayer& problems);

Q_SIGNALS:
    void hovered(const irloom::Hit& hit);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// A press that has not yet become a click or a drag.
    struct Press {
        QPoint global;
        Hit hit;
        bool extendsSelection = false;
        /// Whether it is on the opcode of the line that was selected before.
        bool asksForOpcode = false;
    };

    bool filterPointer(QEvent& event);
    bool filterKey(const QEvent& event);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void click(const Hit& hit);
    bool isOnOpcodeOfSelection(const Hit& hit, QPoint globalPos) const;
    void hover(const Hit& hit, bool isOnOpcode = false);
    void showMenu(const QContextMenuEvent& event);
    void showToolTip(QPoint globalPos) const;

    /// In the signature bar only its `value` is set.
    Hit hitAt(QPoint globalPos) const;
    void select(const Hit& hit, bool extend);
    std::unique_ptr<Gesture> gestureFor(const Press& press) const;

    CanvasContext& m_context;
    GestureRunner& m_runner;
    CanvasActions& m_actions;
    const ProblemLayer& m_problems;
    std::optional<Press> m_press;
    Hit m_hover;
    bool m_hoversOnOpcode = false;
    /// Runs from a click on an opcode until that cannot become a double click.
    QTimer m_opcodeTimer;
    bool m_spaceIsDown = false;
};

} // namespace irloom
