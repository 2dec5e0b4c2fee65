#include "views/dialogs/EditDialog.h"

#include "views/widgets/Labels.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace irloom {

EditDialog::EditDialog(Editor& editor, const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), m_editor(editor), m_form(new QFormLayout), m_refusal(plainLabel({}, StyleRole::Error)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(480);
    m_refusal->setObjectName("refusal");
    m_form->setSpacing(8);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &EditDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &EditDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 18, 18, 14);
    layout->addLayout(m_form);
    layout->addWidget(m_refusal);
    layout->addStretch();
    layout->addWidget(buttons);
}

void EditDialog::accept() {
    if (const Refusal refusal = commit())
        m_refusal->setText(*refusal);
    else
        QDialog::accept();
}

Refusal EditDialog::apply(llvm::Expected<Edit> edit) {
    return edit ? m_editor.applyAndReveal(*edit) : refusalOf(edit.takeError());
}

void EditDialog::addHint(const QString& text) {
    m_form->addRow(QString(), plainLabel(text, StyleRole::Muted));
}

void EditDialog::addField(const QString& label, const QString& objectName, QWidget* field) {
    field->setObjectName(objectName);
    field->setAccessibleName(QString(label).remove('&'));
    if (field->toolTip().isEmpty())
        field->setToolTip(field->accessibleName());
    field->setFont(m_editor.theme().codeFont);
    m_form->addRow(label, field);
}

} // namespace irloom
