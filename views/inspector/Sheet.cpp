#include "views/inspector/Sheet.h"

#include "model/core/Names.h"
#include "model/text/Fragments.h"
#include "views/widgets/ChoiceBox.h"
#include "views/widgets/ExtentsView.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"
#include "views/widgets/ResetText.h"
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

template <class Widget>
Widget* partOf(const QWidget* row, std::size_t index) {
    return static_cast<Widget*>(row->layout()->itemAt(static_cast<int>(index))->widget());
}

QWidget* rowBox(int spacing) {
    auto* box = new QWidget;
    auto* layout = new QHBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return box;
}

/// A button would take a lone & for a mnemonic.
QString literal(QString text) {
    return text.replace("&", "&&");
}

} // namespace

Sheet::Sheet(Editor& editor, QWidget* parent) : QWidget(parent), m_editor(editor), m_form(new QFormLayout(this)) {
    m_form->setContentsMargins(12, 2, 12, 10);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(6);
}

void Sheet::fill(const std::function<void()>& addRows) {
    m_revision = m_editor.document().revision();
    m_filling = std::make_unique<QObject>();
    m_filledRows = 0;
    dropRefusal();
    addRows();
    if (m_filledRows < m_rows.size())
        dropUnfilledRows();
    show();
}

template <class Make>
std::invoke_result_t<Make> Sheet::nextRow(const QStringList& shape, Make make) {
    if (m_filledRows == m_rows.size() || m_rows[m_filledRows].shape != shape) {
        dropUnfilledRows();
        m_rows.push_back({shape, make()});
    }
    return static_cast<std::invoke_result_t<Make>>(m_rows[m_filledRows++].widget);
}

/// New rows only ever go to the end, which keeps the order of Tab. Hidden meanwhile, they are laid out once.
void Sheet::dropUnfilledRows() {
    hide();
    for (; m_rows.size() > m_filledRows; m_rows.pop_back())
        m_form->removeRow(m_rows.back().widget);
}

void Sheet::dropRefusal() {
    if (m_refusal)
        m_form->removeRow(std::exchange(m_refusal, nullptr));
}

template <class Widget>
Widget* Sheet::addRow(const QString& label, Widget* field) {
    QLabel* caption = plainLabel(label, StyleRole::Muted);
    caption->setWordWrap(false);
    caption->setMinimumWidth(56);
    field->setObjectName(label);
    field->setAccessibleName(label);
    field->setFont(m_editor.theme().codeFont);
    m_form->addRow(caption, field);
    return field;
}

std::function<Refusal()> Sheet::applying(const Edit& edit) const {
    return [&editor = m_editor, edit] { return editor.apply(edit); };
}

Refusal Sheet::apply(llvm::Expected<Edit> edit) const {
    return edit ? m_editor.apply(*edit) : refusalOf(edit.takeError());
}

void Sheet::addHeading(const QString& title, const QString& help) {
    const QWidget* row = nextRow({"heading"}, [&] {
        QLabel* name = plainLabel({});
        QFont font = m_editor.theme().codeFont;
        font.setBold(true);
        font.setPixelSize(15);
        name->setFont(font);
        name->setWordWrap(false);
        QWidget* made = rowBox(14);
        auto* layout = static_cast<QHBoxLayout*>(made->layout());
        layout->addWidget(name, 0, Qt::AlignTop);
        layout->addWidget(plainLabel({}, StyleRole::Muted), 1);
        m_form->addRow(made);
        return made;
    });
    partOf<QLabel>(row, 0)->setText(title);
    partOf<QLabel>(row, 1)->setText(help);
}

void Sheet::addNote(const QString& text) {
    nextRow({"note", text}, [&] {
        QLabel* note = plainLabel(text, StyleRole::Muted);
        m_form->addRow(note);
        return note;
    });
}

void Sheet::addFact(const QString& label, const QString& text) {
    QLabel* fact = nextRow({"fact", label}, [&] {
        QLabel* made = plainLabel({});
        made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        return addRow(label, made);
    });
    fact->setText(text);
}

void Sheet::addExtents(llvm::StructType& type, std::optional<unsigned> lit) {
    ExtentsView* view = nextRow({"extents"}, [&] {
        auto* made = new ExtentsView(m_editor.theme());
        m_form->addRow(made);
        return made;
    });
    view->showStruct(&type, m_editor.snapshot().module().getDataLayout(), lit);
}

void Sheet::addSection(const QString& title) {
    nextRow({"section", title}, [&] {
        QLabel* caption = plainLabel(title.toUpper(), StyleRole::Caption);
        caption->setContentsMargins(0, 8, 0, 0);
        m_form->addRow(caption);
        return caption;
    });
}

void Sheet::addText(const Field& field) {
    QLineEdit* box = nextRow({"text", field.name}, [&] { return addRow(field.name, makeField(field.name)); });
    showField(box, field, box);
}

void Sheet::addEntry(const QString& label, const std::vector<Field>& fields, const Edit& removal) {
    const bool isRemovable = !m_editor.document().whyNot(removal);
    QStringList shape{isRemovable ? "removable entry" : "entry", label};
    for (const Field& field : fields)
        shape << field.name;
    QWidget* row = nextRow(shape, [&] {
        QWidget* made = rowBox(4);
        auto* layout = static_cast<QHBoxLayout*>(made->layout());
        for (const Field& field : fields)
            layout->addWidget(makeField(field.name), 1);
        if (isRemovable) {
            auto* button = new QToolButton;
            button->setText("✕");
            button->setStyleSheet("QToolButton { padding: 2px; }");
            button->setObjectName(tr("Remove %1").arg(label));
            button->setAccessibleName(button->objectName());
            button->setToolTip(tr("Remove"));
            layout->addWidget(button);
        }
        addRow(label, made)->setObjectName(QString());
        return made;
    });
    for (const auto [index, field] : llvm::enumerate(fields))
        showField(partOf<QLineEdit>(row, index), field, row);
    if (isRemovable)
        connect(partOf<QToolButton>(row, fields.size()), &QToolButton::clicked, m_filling.get(),
                [this, row, removal] { attempt(row, applying(removal)); });
}

void Sheet::addType(const QString& label, const llvm::Type& type, const TypeCommit& commit) {
    const QString current = QString::fromStdString(nameOf(type));
    const auto commitText = [this, current, commit](const QString& text) -> Refusal {
        if (text == current)
            return std::nullopt;
        auto parsed = parseType(m_editor.snapshot(), text.toStdString());
        return parsed ? commit(*parsed) : refusalOf(parsed.takeError());
    };
    TypeBox* box = nextRow({"type", label}, [&] {
        auto* made = new TypeBox(m_editor.snapshot(), current);
        made->setToolTip(tr("Choose a type, or type one and press Enter"));
        return addRow(label, made);
    });
    box->hidePopup();
    box->reset(m_editor.snapshot(), current);
    commitOnFinish(box->lineEdit(), box, commitText);
    connect(box, &QComboBox::textActivated, m_filling.get(),
            [=, this](const QString& text) { attempt(box, [&] { return commitText(text); }); });
}

void Sheet::addChoice(const QString& label, const std::vector<Option>& options) {
    QStringList entries;
    for (const Option& option : options)
        entries << (option.help.isEmpty() ? option.text : option.text + ": " + option.help);
    ChoiceBox* box = nextRow(QStringList{"choice", label} + entries, [&] {
        auto* made = new ChoiceBox;
        made->addItems(entries);
        return addRow(label, made);
    });
    const auto current = static_cast<int>(std::ranges::find_if(options, &Option::isOn) - options.begin());
    box->hidePopup();
    box->setCurrentIndex(current);
    box->setToolTip(plainToolTip(box->currentText().isEmpty() ? label : box->currentText()));
    connect(box, &QComboBox::activated, m_filling.get(), [=, this](int index) {
        box->setCurrentIndex(current);
        if (index != current)
            attempt(box, options[index].choose);
    });
}

void Sheet::addToggles(const QString& label, const std::vector<Option>& options) {
    if (options.empty())
        return;
    QStringList shape{"toggles", label};
    for (const Option& option : options)
        shape << option.text << option.help;
    QWidget* row = nextRow(shape, [&] {
        QWidget* made = flowBox();
        for (const Option& option : options) {
            auto* box = new QCheckBox(option.text);
            box->setObjectName(option.text);
            box->setFont(m_editor.theme().codeFont);
            box->setToolTip(plainToolTip(option.help));
            made->layout()->addWidget(box);
        }
        return addRow(label, made);
    });
    for (const auto [index, option] : llvm::enumerate(options)) {
        auto* box = partOf<QCheckBox>(row, index);
        box->setChecked(option.isOn);
        connect(box, &QCheckBox::clicked, m_filling.get(), [this, box, row, option] {
            box->setChecked(option.isOn);
            attempt(row, option.choose);
        });
    }
}

void Sheet::addButtons(const std::vector<std::pair<QString, Edit>>& buttons) {
    QStringList texts;
    std::vector<Edit> edits;
    for (const auto& [text, edit] : buttons) {
        if (m_editor.document().whyNot(edit))
            continue;
        texts << text;
        edits.push_back(edit);
    }
    if (edits.empty())
        return;
    QWidget* row = nextRow(QStringList{"buttons"} + texts, [&] {
        QWidget* made = flowBox();
        for (const QString& text : texts) {
            auto* button = new QPushButton(literal(text));
            button->setObjectName(text);
            setStyleRole(button, StyleRole::Link);
            made->layout()->addWidget(button);
        }
        m_form->addRow(QString(), made);
        return made;
    });
    for (const auto [index, edit] : llvm::enumerate(edits)) {
        auto* button = partOf<QPushButton>(row, index);
        button->setToolTip(plainToolTip(tr("%1, as one undo step").arg(QString::fromStdString(edit.label()))));
        connect(button, &QPushButton::clicked, m_filling.get(),
                [this, row, edit] { attempt(row, [&] { return m_editor.applyAndReveal(edit); }); });
    }
}

void Sheet::addButton(const QString& text, const std::function<void()>& run) {
    const QPushButton* button = nextRow({"button", text}, [&] {
        auto* made = new QPushButton(literal(text));
        made->setObjectName(text);
        made->setToolTip(tr("Opens a dialog"));
        made->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        setStyleRole(made, StyleRole::Link);
        m_form->addRow(QString(), made);
        return made;
    });
    connect(button, &QPushButton::clicked, m_filling.get(), run);
}

void Sheet::addLinks(const QString& label, const std::vector<std::pair<QString, ValueId>>& links) {
    const auto shown = llvm::ArrayRef(links).take_front(mostLinks);
    const QWidget* row = nextRow({"links", label, QString::number(links.size())}, [&] {
        QWidget* made = flowBox();
        setThemedStyleSheet(*made, [&theme = m_editor.theme()] {
            return QString("QToolButton { padding: 0 2px; color: %1; }").arg(theme.syntax.local.name());
        });
        for (std::size_t count = 0; count < shown.size(); ++count) {
            auto* link = new QToolButton;
            link->setFont(m_editor.theme().codeFont);
            link->setCursor(Qt::PointingHandCursor);
            link->setToolTip(tr("Go there"));
            made->layout()->addWidget(link);
        }
        if (links.empty() || links.size() > mostLinks)
            made->layout()->addWidget(
                plainLabel(links.empty() ? tr("nothing") : tr("+%1").arg(links.size() - mostLinks), StyleRole::Muted));
        return addRow(label, made);
    });
    for (const auto [index, link] : llvm::enumerate(shown)) {
        auto* button = partOf<QToolButton>(row, index);
        button->setText(literal(link.first));
        connect(button, &QToolButton::clicked, m_filling.get(),
                [this, value = link.second] { m_editor.selection().reveal(value); });
    }
}

QLineEdit* Sheet::makeField(const QString& name) const {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setFont(m_editor.theme().codeFont);
    box->setMaxLength(std::numeric_limits<int>::max());
    return box;
}

void Sheet::showField(QLineEdit* box, const Field& field, QWidget* row) {
    box->setPlaceholderText(field.placeholder);
    resetText(*box, field.text);
    box->setCursorPosition(0);
    box->setToolTip(plainToolTip(
        field.isList && !field.text.isEmpty() ? field.text : tr("%1: type, and press Enter").arg(field.name)));
    box->setCompleter(nullptr);
    commitOnFinish(box, row, field.commit);
    connect(qApp, &QApplication::focusChanged, m_filling.get(), [box, field](const QWidget*, const QWidget* now) {
        if (now == box && field.suggestions && !box->completer())
            box->setCompleter(field.isList ? new WordCompleter(field.suggestions(), box)
                                           : new QCompleter(field.suggestions(), box));
    });
}

void Sheet::commitOnFinish(QLineEdit* field, QWidget* row, const TextCommit& commit) {
    connect(field, &QLineEdit::editingFinished, m_filling.get(), [=, this, shown = field->text()] {
        if (field->text() != shown)
            attempt(row, [&] { return commit(field->text()); });
    });
}

void Sheet::attempt(QWidget* row, const std::function<Refusal()>& action) {
    // An outdated sheet is about to be filled again, and what its fields captured may be gone.
    if (m_revision != m_editor.document().revision())
        return;
    const Refusal refusal = action();
    dropRefusal();
    if (!refusal)
        return;
    int index = 0;
    m_form->getWidgetPosition(row, &index, nullptr);
    m_refusal = plainLabel(*refusal, StyleRole::Error);
    m_refusal->setObjectName("refusal");
    m_form->insertRow(index + 1, m_refusal);
}

} // namespace irloom
