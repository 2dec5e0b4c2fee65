#include "views/run/ArgumentForm.h"

#include "model/core/Names.h"
#include "model/query/FindFunction.h"
#include "views/widgets/Labels.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>

namespace irloom {
namespace {

QString hintFor(const llvm::Type& type) {
    if (type.isIntegerTy(1))
        return ArgumentForm::tr("true or false");
    if (type.isIntegerTy())
        return ArgumentForm::tr("an integer, such as 5");
    if (type.isFloatingPointTy())
        return ArgumentForm::tr("a number, such as 1.5");
    if (type.isPointerTy())
        return ArgumentForm::tr("\"text\", [1, 2, 3] or null");
    if (type.isVectorTy())
        return "<1, 2, …>";
    return type.isStructTy() ? "{ 1, 2, … }" : "[1, 2, …]";
}

} // namespace

ArgumentForm::ArgumentForm(const QFont& codeFont, QWidget* tabAnchor, QWidget* parent)
    : QWidget(parent), m_codeFont(codeFont), m_tabAnchor(tabAnchor), m_layout(new QFormLayout(this)) {
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setRowWrapPolicy(QFormLayout::WrapLongRows);
}

std::vector<ArgumentForm::Field> ArgumentForm::fieldsFor(const llvm::Function& function) {
    if (takesCommandLine(function) && !function.arg_empty())
        return {{tr("Arguments"), tr("as on a command line")}};
    std::vector<Field> fields;
    const LocalNames names(function);
    for (const llvm::Argument& parameter : function.args()) {
        const llvm::Type& type = *parameter.getType();
        fields.push_back({QString::fromStdString(nameOf(type) + " " + names(parameter)), hintFor(type)});
    }
    return fields;
}

void ArgumentForm::showFunction(FunctionId id, const llvm::Function* function) {
    std::vector<Field> fields = function ? fieldsFor(*function) : std::vector<Field>();
    if (id == m_function && fields == m_fields)
        return;
    m_function = id;
    m_isCommandLine = function && takesCommandLine(*function);
    m_fields = std::move(fields);
    m_editors.clear();
    while (m_layout->rowCount() > 0)
        m_layout->removeRow(0);
    for (const Field& field : m_fields)
        addField(field);
}

void ArgumentForm::addField(const Field& field) {
    constexpr int widestLabel = 180;
    const std::pair key(m_function, m_editors.size());
    auto* editor = new QLineEdit(m_typed[key], this);
    editor->setObjectName(QString("runArgument%1").arg(m_editors.size()));
    editor->setAccessibleName(field.label);
    editor->setToolTip(plainToolTip(tr("The argument for %1. Enter runs").arg(field.label)));
    editor->setPlaceholderText(field.hint);
    editor->setFont(m_codeFont);
    connect(editor, &QLineEdit::textChanged, this, [this, key](const QString& text) { m_typed[key] = text; });
    connect(editor, &QLineEdit::returnPressed, this, &ArgumentForm::submitted);

    auto* label = new QLabel(QFontMetrics(m_codeFont).elidedText(field.label, Qt::ElideMiddle, widestLabel), this);
    label->setTextFormat(Qt::PlainText);
    if (!m_isCommandLine)
        label->setFont(m_codeFont);
    m_layout->addRow(label, editor);
    // The layout would show it only later, and until then it could not take the focus.
    editor->show();
    // A new widget would come last in the window's tab order.
    setTabOrder(m_editors.empty() ? m_tabAnchor : m_editors.back(), editor);
    m_editors.push_back(editor);
}

std::vector<std::string> ArgumentForm::arguments() const {
    std::vector<std::string> arguments;
    for (const QLineEdit* editor : m_editors)
        for (const QString& word :
             m_isCommandLine ? QProcess::splitCommand(editor->text()) : QStringList{editor->text()})
            arguments.push_back(word.toStdString());
    return arguments;
}

QString ArgumentForm::focusFirstEmptyField() {
    const auto empty =
        std::ranges::find_if(m_editors, [](QLineEdit* editor) { return editor->text().trimmed().isEmpty(); });
    if (m_isCommandLine || empty == m_editors.end())
        return {};
    (*empty)->setFocus();
    return (*empty)->accessibleName();
}

} // namespace irloom
