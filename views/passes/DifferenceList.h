#pragma once

#include "views/passes/PassSession.h"

#include <QTreeWidget>

namespace irloom {

/// What differs between the two sides of a comparison. The current row is the function on show.
class DifferenceList : public QTreeWidget {
    Q_OBJECT

public:
    explicit DifferenceList(PassSession& session);

private:
    void refill();
    void showCurrent();

    PassSession& m_session;
};

} // namespace irloom
