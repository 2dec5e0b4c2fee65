#pragma once

#include "views/passes/PassSession.h"

#include <QTreeWidget>

namespace irloom {

/// The timeline as a list, whose current row is the stop on show.
class StepList : public QTreeWidget {
    Q_OBJECT

public:
    StepList(PassSession& session, const Theme& theme);

private:
    void refill();
    void showStop();
    void showVerdicts();
    QStringList rowOf(PassSession::Stop stop) const;

    PassSession& m_session;
    const Theme& m_theme;
    std::vector<PassSession::Stop> m_stops;
};

} // namespace irloom
