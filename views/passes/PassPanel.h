#pragma once

#include "views/passes/PassActions.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace irloom {

/// Where a pipeline is typed and run, over its timeline.
class PassPanel : public QWidget {
    Q_OBJECT

public:
    PassPanel(Editor& editor, PassSession& session, const PassActions& actions, WorkerPool& pool);

Q_SIGNALS:
    /// A command needs the panel to be in sight.
    void wanted();

private:
    QLayout* makeControls(const PassActions& actions);
    QLayout* makeStatus();
    QWidget* makeTimeline(const PassActions& actions, WorkerPool& pool);
    void choosePass();
    void removeOptNone();
    void refresh();
    QString status() const;

    Editor& m_editor;
    PassSession& m_session;
    QLineEdit* m_pipeline;
    QPushButton* m_run;
    QCheckBox* m_borrowTarget = nullptr;
    QLabel* m_status;
    QPushButton* m_removeOptNone;
    QWidget* m_timeline = nullptr;
    QTimer m_progressClock;
    /// Of what the panel says about the whole module.
    Subscription m_survey;
};

} // namespace irloom
