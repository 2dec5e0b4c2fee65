#pragma once

#include "views/passes/PassActions.h"

#include <QSplitter>

class QCheckBox;
class QPlainTextEdit;
class QTabWidget;

namespace irloom {

/// The steps of a timeline or the differences of a comparison, and what there is to read of them: under the list, or
/// beside it where the pane is wide.
class TimelinePane : public QSplitter {
    Q_OBJECT

public:
    TimelinePane(Editor& editor, PassSession& session, const PassActions& actions);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeSteps(const PassActions& actions, const Theme& theme);
    QTabWidget* makeTabs(Editor& editor, const PassActions& actions);
    void refresh();

    PassSession& m_session;
    QWidget* m_steps = nullptr;
    QWidget* m_differences = nullptr;
    QTabWidget* m_tabs = nullptr;
    QPlainTextEdit* m_printed = nullptr;
    QWidget* m_trace = nullptr;
    bool m_hasRoomForTrace = false;
};

/// A box that shows and sets whether the action is checked.
QCheckBox* checkBoxFor(QAction& action, const QString& text);

} // namespace irloom
