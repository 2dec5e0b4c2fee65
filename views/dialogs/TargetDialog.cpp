#include "views/dialogs/TargetDialog.h"

#include "model/edits/module/SetTarget.h"

#include <llvm/TargetParser/Host.h>

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace irloom {

TargetDialog::TargetDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Target and Data Layout"), tr("Change"), parent),
      m_triple(new QLineEdit(QString::fromStdString(editor.snapshot().module().getTargetTriple().str()))),
      m_layout(new QLineEdit) {
    if (editor.snapshot().annotations().statesLayout)
        m_layout->setText(QString::fromStdString(editor.snapshot().module().getDataLayoutStr()));
    offerPresets();
    addField(tr("&Triple"), "targetTriple", m_triple);
    addField(tr("&Data layout"), "targetLayout", m_layout);
    addHint(tr("An empty triple means this machine, and an empty layout that of the triple."));
    m_triple->setFocus();
}

void TargetDialog::offerPresets() {
    auto* list = new QComboBox;
    list->setObjectName("targetPreset");
    list->setPlaceholderText(tr("Choose one, or describe any other below"));
    list->addItem(tr("This machine"), QString::fromStdString(llvm::sys::getProcessTriple()));
    for (const char* triple : {"x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "riscv64-unknown-linux-gnu",
                               "arm64-apple-macosx", "x86_64-pc-windows-msvc", "wasm32-unknown-unknown"})
        list->addItem(triple, triple);
    connect(list, &QComboBox::currentIndexChanged, this, [this, list] {
        m_triple->setText(list->currentData().toString());
        m_layout->setText(QString::fromStdString(llvm::Triple(m_triple->text().toStdString()).computeDataLayout()));
    });
    form().addRow(tr("&Preset"), list);
}

Refusal TargetDialog::commit() {
    return editor().apply(
        SetTarget{m_triple->text().trimmed().toStdString(), m_layout->text().trimmed().toStdString()});
}

} // namespace irloom
