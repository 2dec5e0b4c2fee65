#pragma once

#include "views/step/Stepper.h"

#include <QWidget>

class QHBoxLayout;
class QPushButton;

namespace irloom {

class ProofSession;
class SteppedSide;
struct Proof;

/// Both functions of a refuted proof, stepped side by side on its counterexample. It closes when the proof is outdated.
class CounterexampleStage : public QWidget {
    Q_OBJECT

public:
    CounterexampleStage(Editor& editor, const ProofSession& session, WorkerPool& pool);

    void open();
    void leave();
    bool isOpen() const { return !m_sides.empty(); }

Q_SIGNALS:
    /// It has opened or closed.
    void toggled();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QPushButton* makeMove(const QString& name, const QString& text, const QString& tip, QKeyCombination keys,
                          Stepper::Move move, bool isBackwards);
    void addSide(const QString& role, const std::string& function, const std::string& text, const Proof& proof);

    Editor& m_editor;
    const ProofSession& m_session;
    WorkerPool& m_pool;
    QHBoxLayout* m_row;
    std::vector<SteppedSide*> m_sides;
};

} // namespace irloom
