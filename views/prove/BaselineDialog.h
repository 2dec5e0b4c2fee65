#pragma once

#include "model/core/Id.h"
#include "views/dialogs/EditDialog.h"

#include <vector>

class QListWidget;

namespace irloom {

class ProofSession;

/// Asks which other function of its type the function on show is to be proved against.
class BaselineDialog : public EditDialog {
    Q_OBJECT

public:
    BaselineDialog(Editor& editor, ProofSession& session, QWidget* parent);

private:
    Refusal commit() override;

    ProofSession& m_session;
    FunctionId m_target;
    /// One for each row.
    std::vector<FunctionId> m_candidates;
    QListWidget* m_list;
};

} // namespace irloom
