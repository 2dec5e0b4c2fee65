#pragma once

#include "views/passes/PassSession.h"

#include <QTextBrowser>

namespace irloom {

/// What there is to say of the stop on show: what its pass does, the functions that it touched, and its remarks.
class StepNotes : public QTextBrowser {
    Q_OBJECT

public:
    StepNotes(PassSession& session, const Theme& theme);

private:
    void refresh();
    void follow(const QUrl& link);
    QStringList notesOn(const PassStep& step);
    QStringList notesOnWhole();
    QStringList notesOnComparison() const;
    QStringList headerChanges() const;
    QString describe(const Remark& remark);

    PassSession& m_session;
    const Theme& m_theme;
    /// Those on the page, which its links count.
    std::vector<Remark> m_remarks;
};

} // namespace irloom
