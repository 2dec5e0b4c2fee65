#pragma once

#include "views/passes/PassSession.h"

#include <QLabel>

namespace irloom {

/// Appears at a step of the code generator. It says what the step does, and how many spills and reloads there are, as a
/// link that leads from one to the next.
class MachineNote : public QLabel {
    Q_OBJECT

public:
    explicit MachineNote(PassSession& session);

    /// Two lines at least, so that what is below does not jump from step to step.
    int heightForWidth(int width) const override;

private:
    void refresh();

    PassSession& m_session;
    /// With the next to be shown first.
    std::vector<InstructionId> m_spillCode;
};

} // namespace irloom
