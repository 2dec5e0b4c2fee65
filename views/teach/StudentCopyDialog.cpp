#include "views/teach/StudentCopyDialog.h"

#include "codegen/common/Division.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/document/StudentCopy.h"
#include "model/exercise/Withheld.h"
#include "views/theme/ApplicationStyle.h"
#include "views/widgets/Labels.h"

#include <llvm/ADT/StringExtras.h>

#include <QLabel>
#include <QListWidget>

namespace irloom {

StudentCopyDialog::StudentCopyDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Save Student's Copy"), tr("Save…"), parent), m_functions(new QListWidget),
      m_leftOut(plainLabel({})) {
    addField(tr("&Empty"), "emptiedFunctions", m_functions);
    m_functions->setToolTip(tr("The functions whose bodies the student is to write"));
    setStyleRole(m_functions, StyleRole::Surface);
    addHint(tr("In the copy, each ticked function has one empty block, and is named in a solve line. Your own document "
               "stays as it is."));
    llvm::Module& module = editor.snapshot().module();
    const Exercise exercise = Exercise::of(editor.snapshot().annotations().directives);
    m_toSolve = llvm::expectedToOptional(studentsFunctions(module, exercise)).value_or(std::vector<std::string>());
    for (const llvm::Function& function : module) {
        if (function.isDeclaration())
            continue;
        const std::string name = nameOf(function);
        (new QListWidgetItem(QString::fromStdString(name), m_functions))
            ->setCheckState(llvm::is_contained(m_toSolve, name) ? Qt::Checked : Qt::Unchecked);
    }
    m_leftOut->setObjectName("leftOut");
    form().addRow(tr("Left out"), m_leftOut);
    addHint(tr("To hand out a helper that only the solution uses, name it in the task."));
    if (!exercise.links.empty())
        addHint(tr("Hand out the linked files with it, as they are: %1")
                    .arg(QString::fromStdString(llvm::join(exercise.links, ", "))));
    connect(m_functions, &QListWidget::itemChanged, this, &StudentCopyDialog::showLeftOut);
    showLeftOut();
}

std::vector<std::string> StudentCopyDialog::ticked() const {
    std::vector<std::string> names;
    for (int row = 0; row < m_functions->count(); ++row) {
        if (m_functions->item(row)->checkState() == Qt::Checked)
            names.push_back(m_functions->item(row)->text().toStdString());
    }
    return names;
}

void StudentCopyDialog::showLeftOut() {
    constexpr std::size_t mostNamed = 12;
    const Exercise exercise = Exercise::of(editor().snapshot().annotations().directives);
    std::vector<std::string> parts;
    if (const auto goals =
            llvm::count_if(exercise.goals, [](const Goal& goal) { return goal.isHidden || goal.as<Refinement>(); }))
        parts.push_back(counted(goals, "goal"));
    const Globals withheld = withheldGlobals(editor().snapshot().module(), exercise, m_toSolve, ticked());
    for (const llvm::GlobalValue* global : withheld.getArrayRef().take_front(mostNamed))
        parts.push_back(nameOf(*global));
    if (withheld.size() > mostNamed)
        parts.push_back(sentence("and {0} more", withheld.size() - mostNamed));
    m_leftOut->setText(parts.empty() ? tr("Nothing else") : QString::fromStdString(llvm::join(parts, ", ")));
}

Refusal StudentCopyDialog::commit() {
    if (editor().document().textError() || editor().document().hasUnreadText())
        return tr("The text does not parse. Mend or undo that first.");
    const std::vector<std::string> emptied = ticked();
    const Exercise exercise = Exercise::of(editor().snapshot().annotations().directives);
    if (emptied.empty() && !llvm::expectedToOptional(studentsFunctions(editor().snapshot().module(), exercise)))
        return tr("Tick the functions that the student is to write.");
    return refusalOf(studentCopy(editor().document().text(), emptied, m_toSolve).moveInto(m_copy));
}

} // namespace irloom
