#include "views/prove/BaselineDialog.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "views/prove/ProofSession.h"
#include "views/theme/ApplicationStyle.h"

#include <QListWidget>

namespace irloom {

BaselineDialog::BaselineDialog(Editor& editor, ProofSession& session, QWidget* parent)
    : EditDialog(editor, tr("Prove against Another Function"), tr("Prove"), parent), m_session(session),
      m_target(editor.selection().function()), m_list(new QListWidget) {
    addField(tr("&Original"), "baselineFunctions", m_list);
    m_list->setToolTip(tr("The function that the one on show is to stand in for"));
    setStyleRole(m_list, StyleRole::Surface);
    const llvm::Function* target = editor.snapshot().find(m_target);
    for (const llvm::Function& function : editor.snapshot().module()) {
        if (!target || &function == target || function.empty() ||
            function.getFunctionType() != target->getFunctionType())
            continue;
        m_candidates.push_back(editor.snapshot().idOf(&function));
        m_list->addItem(readableName(function));
    }
    addHint(m_candidates.empty()
                ? tr("No other function has the type of the one on show.")
                : tr("These have the type of the function on show, which must do whatever the original promises."));
    m_list->setCurrentRow(0);
    m_list->setFocus();
}

Refusal BaselineDialog::commit() {
    if (m_list->currentRow() < 0)
        return tr("There is no function to prove it against.");
    m_session.proveAgainst(ProofSession::Pair{m_candidates[m_list->currentRow()], m_target});
    return std::nullopt;
}

} // namespace irloom
