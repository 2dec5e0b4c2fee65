#include "views/teach/StudentCopyDialog.h"

#include "codegen/common/Division.h"
#include "model/core/Names.h"
#include "model/document/StudentCopy.h"
#include "views/theme/ApplicationStyle.h"

#include <QListWidget>

namespace irloom {

StudentCopyDialog::StudentCopyDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Save Student's Copy"), tr("Save…"), parent), m_functions(new QListWidget) {
    addField(tr("&Empty"), "emptiedFunctions", m_functions);
    m_functions->setToolTip(tr("The functions whose bodies the student is to write"));
    setStyleRole(m_functions, StyleRole::Surface);
    addHint(tr("In the copy, each ticked function has one empty block, and is named in a solve line. Your own document "
               "stays as it is."));
    llvm::Module& module = editor.snapshot().module();
    const std::vector<std::string> toSolve =
        llvm::expectedToOptional(studentsFunctions(module, Exercise::of(editor.snapshot().annotations().directives)))
            .value_or(std::vector<std::string>());
    for (const llvm::Function& function : module) {
        if (function.isDeclaration())
            continue;
        const std::string name = nameOf(function);
        (new QListWidgetItem(QString::fromStdString(name), m_functions))
            ->setCheckState(llvm::is_contained(toSolve, name) ? Qt::Checked : Qt::Unchecked);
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
    const Exercise exercise = Exercise::of(editor().snapshot().annotations().directives);
    if (emptied.empty() && !llvm::expectedToOptional(studentsFunctions(editor().snapshot().module(), exercise)))
        return tr("Tick the functions that the student is to write.");
    return refusalOf(studentCopy(editor().document().text(), emptied).moveInto(m_copy));
}

} // namespace irloom
