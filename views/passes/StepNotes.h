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
    QStringList notesOn(const PassStep& step) const;
    QStringList notesOnWhole() const;
    QStringList headerChanges() const;
    QString describe(const Remark& remark) const;

    PassSession& m_session;
    const Theme& m_theme;
};

} // namespace irloom
