#include "views/dialogs/VariableDialog.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/module/VariableEdits.h"
#include "model/text/Fragments.h"
#include "views/widgets/TypeBox.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace irloom {

VariableDialog::VariableDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Add Global"), tr("Add"), parent),
      m_name(new QLineEdit(QString::fromStdString(freeGlobalName(editor.snapshot().module(), "g")))),
      m_type(new TypeBox(editor.snapshot(), "i32")), m_value(new QLineEdit),
      m_isConstant(new QCheckBox(tr("&Constant: nothing may store to it"))) {
    addField(tr("&Name"), "globalName", m_name);
    addField(tr("&Type"), "globalType", m_type);
    addField(tr("&Value"), "globalValue", m_value);
    m_value->setPlaceholderText(tr("zero"));
    form().addRow(QString(), m_isConstant);
    m_name->setFocus();
    m_name->selectAll();
}

llvm::Expected<Edit> VariableDialog::edit() const {
    const Snapshot& snapshot = editor().snapshot();
    auto type = parseType(snapshot, m_type->currentText().toStdString());
    IRLOOM_TRY(type);
    AddVariable edit{.name = bareName(m_name->text().toStdString()), .isConstant = m_isConstant->isChecked()};
    IRLOOM_TRY(zeroOf(*type).moveInto(edit.initializer));
    if (const QString value = m_value->text().trimmed(); !value.isEmpty())
        IRLOOM_TRY(parseConstant(snapshot, *type, value.toStdString()).moveInto(edit.initializer));
    return edit;
}

} // namespace irloom
