#pragma once

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace irloom {

class Editor;
class ProofSession;

/// The verdict with its reason and its repairs, for below the graph. It is hidden while nothing is being proved.
class ProofStrip : public QFrame {
    Q_OBJECT

public:
    ProofStrip(Editor& editor, ProofSession& session);

Q_SIGNALS:
    /// These are about the counterexample.
    void culpritRequested();
    void stepRequested();
    void pinRequested();

private:
    QPushButton* addButton(const QString& name, const QString& text, const QString& tip);
    void refresh();
    void showOffers();

    Editor& m_editor;
    ProofSession& m_session;
    QLabel* m_badge;
    QLabel* m_subject;
    QLabel* m_message;
    QHBoxLayout* m_heading;
    QPushButton* m_goToLine = nullptr;
    QPushButton* m_step = nullptr;
    QPushButton* m_pin = nullptr;
    QWidget* m_offers;
};

} // namespace irloom
