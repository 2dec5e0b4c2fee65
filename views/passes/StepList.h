#pragma once

#include "views/passes/PassSession.h"

#include <QTreeWidget>

namespace irloom {

/// The timeline as a list, whose current row is the stop on show.
class StepList : public QTreeWidget {
    Q_OBJECT

public:
    StepList(PassSession& session, const Theme& theme);

    /// Lists only the steps with this in the name of their pass or function.
    void search(const QString& words);

private:
    void refill();
    void showStop();
    void showVerdicts();
    QStringList rowOf(PassSession::Stop stop) const;

    PassSession& m_session;
    const Theme& m_theme;
    std::vector<PassSession::Stop> m_stops;
    QString m_searched;
};

} // namespace irloom
