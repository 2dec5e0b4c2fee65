#pragma once

#include "views/passes/PassSession.h"

#include <QTreeWidget>

namespace irloom {

/// The timeline as a list, whose current row is the stop on show.
class StepList : public QTreeWidget {
    Q_OBJECT

public:
    explicit StepList(PassSession& session);

private:
    void refill();
    void showStop();
    QStringList rowOf(PassSession::Stop stop) const;

    PassSession& m_session;
    std::vector<PassSession::Stop> m_stops;
};

} // namespace irloom
