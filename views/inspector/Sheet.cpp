#include "views/inspector/Sheet.h"

#include "model/core/Names.h"
#include "model/text/Fragments.h"
#include "views/widgets/ChoiceBox.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"
#include "views/widgets/TypeBox.h"
#include "views/widgets/WordCompleter.h"

#include <QApplication>
#include <QCheckBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace irloom {

namespace {

constexpr std::size_t mostLinks = 24;

QWidget* flowBox() {
    auto* box = new QWidget;
    new FlowLayout(box);
    return box;
}

/// A button would take a lone & for a mnemonic.
QString literal(QString text) {
    return text.replace("&", "&&");
}

} // namespace

Sheet::Sheet(Editor& editor, QWidget* parent)
    : QWidget(parent), m_editor(editor), m_revision(editor.document().revision()), m_form(new QFormLayout(this)) {
    m_form->setContentsMargins(12, 2, 12, 10);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(6);
}

std::function<Refusal()> Sheet::applying(const Edit& edit) const {
    return [&editor = m_editor, edit] { return editor.apply(edit); };
}

Refusal Sheet::apply(llvm::Expected<Edit> edit) const {
    return edit ? m_editor.apply(*edit) : refusalOf(edit.takeError());
}

void Sheet::addHeading(const QString& title, const QString& help) {
    QLabel* name = plainLabel(title);
    QFont font = m_editor.theme().codeFont;
    font.setBold(true);
    font.setPixelSize(15);
    name->setFont(font);
    name->setWordWrap(false);
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    row->addWidget(name, 0, Qt::AlignTop);
    row->addWidget(plainLabel(help, StyleRole::Muted), 1);
    m_form->addRow(row);
}

void Sheet::addNote(const QString& text) {
    m_form->addRow(plainLabel(text, StyleRole::Muted));
}

void Sheet::addFact(const QString& label, const QString& text) {
    QLabel* fact = plainLabel(text);
    fact->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addRow(label, fact);
}

void Sheet::addSection(const QString& title) {
    QLabel* caption = plainLabel(title.toUpper(), StyleRole::Caption);
    caption->setContentsMargins(0, 8, 0, 0);
    m_form->addRow(caption);
}

void Sheet::addText(const Field& field) {
    addRow(field.name, makeField(field, nullptr));
}

void Sheet::addEntry(const QString& label, const std::vector<Field>& fields, const Edit& removal) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (const Field& field : fields)
        layout->addWidget(makeField(field, row), 1);
    if (!m_editor.document().whyNot(removal)) {
        auto* button = new QToolButton;
        button->setText("✕");
        button->setStyleSheet("QToolButton { padding: 2px; }");
        button->setObjectName(tr("Remove %1").arg(label));
        button->setAccessibleName(button->objectName());
        button->setToolTip(tr("Remove"));
        connect(button, &QToolButton::clicked, this, [this, row, removal] { attempt(row, applying(removal)); });
        layout->addWidget(button);
    }
    addRow(label, row);
    row->setObjectName(QString());
}

void Sheet::addType(const QString& label, const llvm::Type& type, const TypeCommit& commit) {
    const QString current = QString::fromStdString(nameOf(type));
    const auto commitText = [this, current, commit](const QString& text) -> Refusal {
        if (text == current)
            return std::nullopt;
        auto parsed = parseType(m_editor.snapshot(), text.toStdString());
        return parsed ? commit(*parsed) : refusalOf(parsed.takeError());
    };
    auto* box = new TypeBox(m_editor.snapshot(), current);
    box->setToolTip(tr("Choose a type, or type one and press Enter"));
    addRow(label, box);
    commitOnFinish(box->lineEdit(), box, commitText);
    connect(box, &QComboBox::textActivated, this,
            [=, this](const QString& text) { attempt(box, [&] { return commitText(text); }); });
}

void Sheet::addChoice(const QString& label, const std::vector<Option>& options) {
    auto* box = new ChoiceBox;
    for (const Option& option : options)
        box->addItem(option.help.isEmpty() ? option.text : option.text + ": " + option.help);
    const auto current = static_cast<int>(std::ranges::find_if(options, &Option::isOn) - options.begin());
    box->setCurrentIndex(current);
    box->setToolTip(plainToolTip(box->currentText().isEmpty() ? label : box->currentText()));
    addRow(label, box);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        box->setCurrentIndex(current);
        if (index != current)
            attempt(box, options[index].choose);
    });
}

void Sheet::addToggles(const QString& label, const std::vector<Option>& options) {
    if (options.empty())
        return;
    QWidget* row = flowBox();
    for (const Option& option : options) {
        auto* box = new QCheckBox(option.text);
        box->setObjectName(option.text);
        box->setFont(m_editor.theme().codeFont);
        box->setToolTip(plainToolTip(option.help));
        box->setChecked(option.isOn);
        row->layout()->addWidget(box);
        connect(box, &QCheckBox::clicked, this, [=, this] {
            box->setChecked(option.isOn);
            attempt(row, option.choose);
        });
    }
    addRow(label, row);
}

void Sheet::addButtons(const std::vector<std::pair<QString, Edit>>& buttons) {
    QWidget* row = nullptr;
    for (const auto& [text, edit] : buttons) {
        if (m_editor.document().whyNot(edit))
            continue;
        row = row ? row : flowBox();
        auto* button = new QPushButton(literal(text));
        button->setObjectName(text);
        button->setToolTip(plainToolTip(tr("%1, as one undo step").arg(QString::fromStdString(edit.label()))));
        setStyleRole(button, StyleRole::Link);
        row->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, row, edit] { attempt(row, [&] { return m_editor.applyAndReveal(edit); }); });
    }
    if (row)
        m_form->addRow(QString(), row);
}

void Sheet::addButton(const QString& text, const std::function<void()>& run) {
    auto* button = new QPushButton(literal(text));
    button->setObjectName(text);
    button->setToolTip(tr("Opens a dialog"));
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setStyleRole(button, StyleRole::Link);
    connect(button, &QPushButton::clicked, this, run);
    m_form->addRow(QString(), button);
}

void Sheet::addLinks(const QString& label, const std::vector<std::pair<QString, ValueId>>& links) {
    QWidget* row = flowBox();
    setThemedStyleSheet(*row, [&theme = m_editor.theme()] {
        return QString("QToolButton { padding: 0 2px; color: %1; }").arg(theme.syntax.local.name());
    });
    for (const auto& [text, value] : llvm::ArrayRef(links).take_front(mostLinks)) {
        auto* link = new QToolButton;
        link->setText(literal(text));
        link->setFont(m_editor.theme().codeFont);
        link->setCursor(Qt::PointingHandCursor);
        link->setToolTip(tr("Go there"));
        connect(link, &QToolButton::clicked, this, [this, value] { m_editor.selection().reveal(value); });
        row->layout()->addWidget(link);
    }
    if (links.empty() || links.size() > mostLinks)
        row->layout()->addWidget(
            plainLabel(links.empty() ? tr("nothing") : tr("+%1").arg(links.size() - mostLinks), StyleRole::Muted));
    addRow(label, row);
}

QLineEdit* Sheet::makeField(const Field& field, QWidget* row) {
    auto* box = new QLineEdit;
    box->setObjectName(field.name);
    box->setAccessibleName(field.name);
    box->setFont(m_editor.theme().codeFont);
    box->setMaxLength(std::numeric_limits<int>::max());
    box->setPlaceholderText(field.placeholder);
    box->setText(field.text);
    box->setCursorPosition(0);
    box->setToolTip(plainToolTip(
        field.isList && !field.text.isEmpty() ? field.text : tr("%1: type, and press Enter").arg(field.name)));
    commitOnFinish(box, row ? row : box, field.commit);
    connect(qApp, &QApplication::focusChanged, box, [box, field](const QWidget*, const QWidget* now) {
        if (now == box && field.suggestions && !box->completer())
            box->setCompleter(field.isList ? new WordCompleter(field.suggestions(), box)
                                           : new QCompleter(field.suggestions(), box));
    });
    return box;
}

void Sheet::addRow(const QString& label, QWidget* field) {
    QLabel* caption = plainLabel(label, StyleRole::Muted);
    caption->setWordWrap(false);
    caption->setMinimumWidth(56);
    field->setObjectName(label);
    field->setAccessibleName(label);
    field->setFont(m_editor.theme().codeFont);
    m_form->addRow(caption, field);
}

void Sheet::commitOnFinish(QLineEdit* field, QWidget* row, const TextCommit& commit) {
    connect(field, &QLineEdit::editingFinished, this, [=, this, shown = field->text()] {
        if (field->text() != shown)
            attempt(row, [&] { return commit(field->text()); });
    });
}

void Sheet::attempt(QWidget* row, const std::function<Refusal()>& action) {
    // An outdated sheet is about to be replaced, and what its fields captured may be gone.
    if (m_revision != m_editor.document().revision())
        return;
    const Refusal refusal = action();
    if (m_refusal)
        m_form->removeRow(std::exchange(m_refusal, nullptr));
    if (!refusal)
        return;
    int index = 0;
    m_form->getWidgetPosition(row, &index, nullptr);
    m_refusal = plainLabel(*refusal, StyleRole::Error);
    m_refusal->setObjectName("refusal");
    m_form->insertRow(index + 1, m_refusal);
}

} // namespace irloom
