#pragma once

#include "views/passes/PassActions.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;

namespace irloom {

class PipelineField;
class TargetChooser;

/// Where a pipeline is typed and run, over its timeline. Giving it the focus selects the pipeline, ready to be
/// replaced.
class PassPanel : public QWidget {
    Q_OBJECT

public:
    PassPanel(Editor& editor, PassSession& session, const PassActions& actions);

Q_SIGNALS:
    /// A command needs the panel to be in sight.
    void wanted();
    void escaped();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeFields();
    QWidget* makeControls(const PassActions& actions);
    QLayout* makeStatus();
    void connectCommands(const PassActions& actions);
    void connectMachine(const PassActions& actions);
    void run();
    void choosePass();
    void removeOptNone();
    void refresh();
    void showStatusOrNote();
    QString status() const;

    Editor& m_editor;
    PassSession& m_session;
    PipelineField* m_pipeline;
    /// The pipeline to compare with, while `m_compares` is checked.
    PipelineField* m_second;
    QCheckBox* m_compares;
    QPushButton* m_run;
    QCheckBox* m_borrowTarget = nullptr;
    QCheckBox* m_goesOn = nullptr;
    TargetChooser* m_machine;
    QLabel* m_status;
    QLabel* m_machineNote = nullptr;
    QPushButton* m_removeOptNone;
    QTimer m_progressClock;
    /// Of what the panel says about the whole module.
    Subscription m_survey;
};

} // namespace irloom
