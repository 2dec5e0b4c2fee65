#pragma once

#include "views/step/Stepper.h"

#include <QAction>

namespace irloom {

/// The stepper's commands, for its panel and the Run menu. They enable themselves.
class StepActions : public QObject {
    Q_OBJECT

public:
    StepActions(Editor& editor, LinkedFiles& links, Stepper& stepper);

    /// From the farthest step back to the farthest step on.
    const QList<QAction*>& moves() const { return m_moves; }
    /// Those about the selected line, and ending the session.
    const QList<QAction*>& others() const { return m_others; }
    /// The switches that say what is stepped and checked.
    const QList<QAction*>& options() const { return m_options; }
    QAction* play() const { return m_play; }
    void setSpeed(int stepsPerSecond) { m_player.setInterval(1000 / stepsPerSecond); }

private:
    QAction* make(const QString& text, const QString& name, const QKeySequence& key, const std::function<void()>& run,
                  std::function<bool()> isEnabled);
    void addMove(const QString& text, const QString& label, const QKeySequence& key, Stepper::Move move,
                 bool isBackwards);
    void refresh();
    void playOn();
    bool canMove(bool isBackwards) const;
    bool hasSelectedLine() const { return static_cast<bool>(m_stepper.selectedLine().id); }
    void addOptions(LinkedFiles& links);

    Stepper& m_stepper;
    QList<QAction*> m_moves;
    QList<QAction*> m_others;
    QList<QAction*> m_options;
    QAction* m_play;
    QTimer m_player;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
};

} // namespace irloom
