#include "views/dialogs/StructDialog.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/module/StructEdits.h"
#include "model/text/Fragments.h"
#include "views/widgets/ExtentsView.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace irloom {

StructDialog::StructDialog(Editor& editor, std::optional<std::string> existing, QWidget* parent)
    : EditDialog(editor, existing ? tr("Change Fields") : tr("Add Struct Type"), existing ? tr("Change") : tr("Add"),
                 parent),
      m_existing(std::move(existing)), m_name(new QLineEdit), m_fields(new QLineEdit),
      m_isPacked(new QCheckBox(tr("&Packed: no padding between fields"))) {
    addField(tr("&Name"), "structName", m_name);
    addField(tr("&Fields"), "structFields", m_fields);
    m_name->setPlaceholderText("Point");
    m_fields->setMaxLength(std::numeric_limits<int>::max());
    m_fields->setPlaceholderText("i32, double, ptr");
    addHint(tr("The types of the fields, between commas. Write opaque to leave them unknown."));
    form().addRow(QString(), m_isPacked);
    auto* extents = new ExtentsView(editor.theme());
    form().addRow(extents);
    const auto showExtents = [this, extents] {
        extents->showStruct(llvm::expectedToOptional(body()).value_or(nullptr),
                            this->editor().snapshot().module().getDataLayout());
    };
    connect(m_fields, &QLineEdit::textChanged, this, showExtents);
    connect(m_isPacked, &QCheckBox::toggled, this, showExtents);
    extents->hide();
    if (m_existing)
        showBody(*llvm::StructType::getTypeByName(editor.snapshot().context(), *m_existing));
    (m_existing ? m_fields : m_name)->setFocus();
}

void StructDialog::showBody(const llvm::StructType& type) {
    QStringList fields;
    for (const llvm::Type* field : type.elements())
        fields << QString::fromStdString(nameOf(*field));
    m_name->setText(QString::fromStdString(nameOf(type)));
    m_name->setEnabled(false);
    m_fields->setText(type.isOpaque() ? "opaque" : fields.join(", "));
    m_isPacked->setChecked(type.isPacked());
}

llvm::Expected<llvm::StructType*> StructDialog::body() const {
    const QString fields = m_fields->text().trimmed();
    if (fields == "opaque")
        return nullptr;
    const QString braces = m_isPacked->isChecked() ? "<{ %1 }>" : "{ %1 }";
    auto type = parseType(editor().snapshot(), braces.arg(fields).toStdString());
    IRLOOM_TRY(type);
    if (auto* record = llvm::dyn_cast<llvm::StructType>(*type))
        return record;
    return refuse("Write the types of the fields between commas.");
}

Refusal StructDialog::commit() {
    auto fields = body();
    if (!fields)
        return refusalOf(fields.takeError());
    if (!m_existing)
        return editor().apply(AddStruct{bareName(m_name->text().toStdString()), *fields});
    if (editor().document().textError())
        return tr("The text does not parse. Mend or undo that first.");
    auto text = textWithBody(editor().snapshot(), *m_existing, *fields);
    if (text)
        editor().document().replaceText(std::move(*text), "Change struct");
    return refusalOf(text.takeError());
}

} // namespace irloom
