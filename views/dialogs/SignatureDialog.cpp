#include "views/dialogs/SignatureDialog.h"

#include "model/catalogue/Library.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/FunctionEdits.h"
#include "model/text/Fragments.h"
#include "views/widgets/Labels.h"
#include "views/widgets/TypeBox.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace irloom {

namespace {

QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// As it prints, so that any bytes in it survive the field.
QString editableName(llvm::StringRef name) {
    return textOf(spell('%', name)).mid(1);
}

std::string nameIn(const QLineEdit* field) {
    return bareName(field->text().toStdString());
}

} // namespace

void SignatureDialog::define(Editor& editor, QWidget* parent) {
    auto* dialog = new SignatureDialog(
        editor, tr("Add Function"), tr("Add"), [](Signature signature) { return AddFunction{std::move(signature)}; },
        parent);
    dialog->m_name->setText(textOf(
        freeGlobalName(editor.snapshot().module(), editor.snapshot().module().getFunction("main") ? "f" : "main")));
    dialog->m_name->selectAll();
    dialog->open();
}

void SignatureDialog::declare(Editor& editor, QWidget* parent) {
    auto* dialog = new SignatureDialog(
        editor, tr("Declare Function"), tr("Declare"),
        [](Signature signature) { return AddFunction{std::move(signature), true}; }, parent);
    dialog->offerLibrary();
    dialog->open();
}

void SignatureDialog::change(Editor& editor, FunctionId function, QWidget* parent) {
    auto* dialog = new SignatureDialog(
        editor, tr("Change Signature"), tr("Change"),
        [function](Signature signature) { return ChangeSignature{function, std::move(signature)}; }, parent);
    const Signature signature = signatureOf(*editor.snapshot().find(function));
    dialog->m_name->setText(editableName(signature.name));
    dialog->m_result->setEditText(textOf(nameOf(*signature.result)));
    dialog->m_isVariadic->setChecked(signature.isVariadic);
    for (const Parameter& parameter : signature.parameters)
        dialog->addParameter(textOf(nameOf(*parameter.type)), editableName(parameter.name), parameter.formerIndex);
    dialog->open();
}

SignatureDialog::SignatureDialog(Editor& editor, const QString& title, const QString& verb, EditMaker makeEdit,
                                 QWidget* parent)
    : EditDialog(editor, title, verb, parent), m_makeEdit(std::move(makeEdit)), m_name(new QLineEdit),
      m_result(new TypeBox(editor.snapshot(), "i32", true)), m_parameterRows(new QVBoxLayout),
      m_addParameter(new QPushButton(tr("+ &Parameter"))),
      m_isVariadic(new QCheckBox(tr("Takes &more arguments (...)"))), m_preview(plainLabel({}, StyleRole::Muted)) {
    addField(tr("&Name"), "functionName", m_name);
    addField(tr("&Returns"), "functionResult", m_result);
    m_addParameter->setObjectName("addParameter");
    m_addParameter->setAutoDefault(false);
    auto* lastRow = new QHBoxLayout;
    lastRow->addWidget(m_addParameter);
    lastRow->addWidget(m_isVariadic, 1);
    m_parameterRows->addLayout(lastRow);
    form().addRow(tr("Parameters"), m_parameterRows);
    m_preview->setFont(editor.theme().codeFont);
    form().addRow(QString(), m_preview);
    connect(m_addParameter, &QPushButton::clicked, this, &SignatureDialog::addFreshParameter);
    connect(m_name, &QLineEdit::textChanged, this, &SignatureDialog::showPreview);
    connect(m_result, &QComboBox::editTextChanged, this, &SignatureDialog::showPreview);
    connect(m_isVariadic, &QCheckBox::toggled, this, &SignatureDialog::showPreview);
    setTabOrder(m_name, m_result);
    setTabOrder(m_result, m_addParameter);
    setTabOrder(m_addParameter, m_isVariadic);
    m_name->setFocus();
}

llvm::Expected<Edit> SignatureDialog::edit() const {
    const auto typeIn = [this](const QComboBox* box) {
        return parseType(editor().snapshot(), box->currentText().toStdString());
    };
    Signature signature{.name = nameIn(m_name), .isVariadic = m_isVariadic->isChecked()};
    IRLOOM_TRY(typeIn(m_result).moveInto(signature.result));
    for (const ParameterRow& row : m_parameters) {
        signature.parameters.push_back({nullptr, nameIn(row.name), row.formerIndex});
        IRLOOM_TRY(typeIn(row.type).moveInto(signature.parameters.back().type));
    }
    return m_makeEdit(std::move(signature));
}

void SignatureDialog::offerLibrary() {
    auto* list = new QComboBox;
    list->setObjectName("libraryFunction");
    list->setPlaceholderText(tr("Choose one, or describe any other below"));
    for (const LibraryFunction& function : libraryFunctions())
        list->addItem(textOf(function.name) + ": " + textOf(function.help));
    connect(list, &QComboBox::currentIndexChanged, this, [this](int index) { fillFrom(libraryFunctions()[index]); });
    form().insertRow(0, tr("&Library"), list);
    setTabOrder(list, m_name);
    list->setFocus();
}

void SignatureDialog::fillFrom(const LibraryFunction& function) {
    while (!m_parameters.empty())
        removeParameter(m_parameters.back().row);
    m_name->setText(textOf(function.name));
    m_result->setEditText(textOf(function.result));
    m_isVariadic->setChecked(function.isVariadic());
    for (const std::string_view type : function.parameters)
        addParameter(textOf(type), {});
}

void SignatureDialog::addParameter(const QString& type, const QString& name, std::optional<unsigned> formerIndex) {
    const ParameterRow parameter{new QWidget, new TypeBox(editor().snapshot(), type), new QLineEdit(name), formerIndex};
    auto* raise = new QToolButton;
    raise->setText("↑");
    raise->setObjectName("raiseParameter");
    raise->setToolTip(tr("Move this parameter up, in every call too"));
    raise->setAccessibleName(raise->toolTip());
    auto* remove = new QToolButton;
    remove->setText("✕");
    remove->setToolTip(tr("Remove this parameter"));
    remove->setAccessibleName(remove->toolTip());
    parameter.type->setAccessibleName(tr("Parameter type"));
    parameter.name->setAccessibleName(tr("Parameter name"));
    parameter.name->setPlaceholderText(tr("name"));
    auto* layout = new QHBoxLayout(parameter.row);
    layout->setContentsMargins({});
    m_parameterRows->insertWidget(static_cast<int>(m_parameters.size()), parameter.row);
    for (QWidget* field : std::initializer_list<QWidget*>{parameter.type, parameter.name, remove, raise}) {
        field->setFont(editor().theme().codeFont);
        layout->addWidget(field, field == remove || field == raise ? 0 : 1);
    }
    connect(raise, &QToolButton::clicked, this, [this, row = parameter.row] { raiseParameter(row); });
    connect(remove, &QToolButton::clicked, this, [this, row = parameter.row] { removeParameter(row); });
    connect(parameter.type, &QComboBox::editTextChanged, this, &SignatureDialog::showPreview);
    connect(parameter.name, &QLineEdit::textChanged, this, &SignatureDialog::showPreview);
    m_parameters.push_back(parameter);
    chainTabOrder();
    showPreview();
}

void SignatureDialog::addFreshParameter() {
    addParameter(m_parameters.empty() ? "i32" : m_parameters.back().type->currentText(),
                 QString("x%1").arg(m_parameters.size() + 1));
    m_parameters.back().name->setFocus();
    m_parameters.back().name->selectAll();
}

void SignatureDialog::removeParameter(const QWidget* row) {
    const auto found = std::ranges::find(m_parameters, row, &ParameterRow::row);
    found->row->hide();
    found->row->deleteLater();
    m_parameterRows->removeWidget(found->row);
    m_parameters.erase(found);
    chainTabOrder();
    showPreview();
}

void SignatureDialog::raiseParameter(const QWidget* row) {
    const auto found = std::ranges::find(m_parameters, row, &ParameterRow::row);
    m_parameterRows->removeWidget(found->row);
    m_parameterRows->insertWidget(static_cast<int>(found - m_parameters.begin()) - 1, found->row);
    std::iter_swap(found, std::prev(found));
    chainTabOrder();
    showPreview();
}

/// The first row cannot go up.
void SignatureDialog::chainTabOrder() {
    QWidget* previous = m_result;
    for (const ParameterRow& parameter : m_parameters) {
        parameter.row->findChild<QToolButton*>("raiseParameter")->setEnabled(&parameter != m_parameters.data());
        for (QWidget* field : parameter.row->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            setTabOrder(std::exchange(previous, field), field);
    }
}

void SignatureDialog::showPreview() {
    QStringList parameters;
    for (const ParameterRow& row : m_parameters)
        parameters << row.type->currentText() +
                          (nameIn(row.name).empty() ? "" : " " + textOf(spell('%', nameIn(row.name))));
    if (m_isVariadic->isChecked())
        parameters << "...";
    m_preview->setText(
        QString("%1 %2(%3)").arg(m_result->currentText(), textOf(spell('@', nameIn(m_name))), parameters.join(", ")));
}

} // namespace irloom
