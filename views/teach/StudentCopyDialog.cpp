#include "views/teach/StudentCopyDialog.h"

#include "model/core/Names.h"
#include "model/exercise/StudentCopy.h"
#include "model/query/Expectation.h"
#include "views/theme/ApplicationStyle.h"

#include <QListWidget>

namespace irloom {

StudentCopyDialog::StudentCopyDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Save Student's Copy"), tr("Save…"), parent), m_functions(new QListWidget) {
    addField(tr("&Empty"), "emptiedFunctions", m_functions);
    m_functions->setToolTip(tr("The functions whose bodies the student is to write"));
    setStyleRole(m_functions, StyleRole::Surface);
    addHint(tr("In the copy, each ticked function has one empty block. Your own document stays as it is."));
    const std::vector<Expectation> calls = expectationsIn(editor.snapshot().annotations().directives);
    for (const llvm::Function& function : editor.snapshot().module()) {
        if (function.isDeclaration())
            continue;
        const std::string name = nameOf(function);
        const bool isCalled = std::ranges::count(calls, name, &Expectation::function) > 0;
        (new QListWidgetItem(QString::fromStdString(name), m_functions))
            ->setCheckState(isCalled ? Qt::Checked : Qt::Unchecked);
    }
}

Refusal StudentCopyDialog::commit() {
    if (editor().document().textError() || editor().document().hasUnreadText())
        return tr("The text does not parse. Mend or undo that first.");
    std::vector<std::string> emptied;
    for (int row = 0; row < m_functions->count(); ++row) {
        if (m_functions->item(row)->checkState() == Qt::Checked)
            emptied.push_back(m_functions->item(row)->text().toStdString());
    }
    return refusalOf(studentCopy(editor().document().text(), emptied).moveInto(m_copy));
}

} // namespace irloom
