#include "views/dialogs/StringDialog.h"

#include "model/core/Names.h"
#include "model/edits/GlobalEdits.h"
#include "model/text/Literals.h"

#include <QLineEdit>

namespace irloom {

StringDialog::StringDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Add String"), tr("Add"), parent),
      m_name(new QLineEdit(QString::fromStdString(freeGlobalName(editor.snapshot().module(), "text")))),
      m_text(new QLineEdit) {
    addField(tr("&Name"), "stringName", m_name);
    addField(tr("&Text"), "stringText", m_text);
    m_text->setPlaceholderText("Hello, world!\\n");
    addHint(tr("Write \\n for a new line, \\t for a tab, and \\ with two hex digits for any byte. "
               "The closing zero and the length are added for you."));
    m_text->setFocus();
}

llvm::Expected<Edit> StringDialog::edit() const {
    return AddString{bareName(m_name->text().toStdString()), parseStringBytes(m_text->text().toStdString())};
}

} // namespace irloom
