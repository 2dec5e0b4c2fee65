#include "views/gestures/code/LineEditor.h"

#include "views/widgets/Labels.h"
#include "views/widgets/PassKey.h"

#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace irloom {

namespace {

constexpr int leastWidth = 440;
constexpr int mostRows = 7;
constexpr std::size_t mostChoices = 200;

} // namespace

LineEditor::LineEditor(const Theme& theme, Completer completer, QWidget* parent)
    : QFrame(parent), m_theme(theme), m_completer(std::move(completer)), m_field(new QLineEdit),
      m_refusal(plainLabel({}, StyleRole::Error)), m_list(new QTreeWidget) {
    setThemedStyleSheet(*this, [&theme] {
        return QString("irloom--LineEditor { background: %1; border: 1px solid %2; border-radius: 6px; } "
                       "QLineEdit { border: none; padding: 1px 6px; }")
            .arg(theme.surface.name(), theme.accent.name());
    });
    m_field->setObjectName("lineEditor");
    m_field->setAccessibleName(tr("Instruction as IR"));
    m_field->setToolTip(tr("Enter takes the line, and Esc drops it"));
    m_field->setPlaceholderText(tr("%sum = add i32 %a, 1    (? leaves a hole)"));
    m_field->setFont(theme.codeFont);
    m_field->setMaxLength(std::numeric_limits<int>::max());
    m_field->installEventFilter(this);
    m_refusal->setObjectName("lineRefusal");
    m_refusal->setContentsMargins(8, 2, 8, 4);
    m_list->setObjectName("completions");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->resizeSection(0, 140);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 1, 1, 1);
    column->setSpacing(0);
    for (QWidget* part : std::initializer_list<QWidget*>{m_field, m_refusal, m_list})
        column->addWidget(part);
    connect(m_field, &QLineEdit::textEdited, this, &LineEditor::offerCompletions);
    connect(m_list, &QTreeWidget::itemClicked, this, &LineEditor::takeCompletion);
    hide();
}

void LineEditor::openAt(const QRect& line, const QString& text) {
    m_field->setText(text);
    m_refusal->hide();
    m_list->hide();
    m_isChoosing = false;
    const int wanted = std::max({leastWidth, line.width(), m_field->fontMetrics().horizontalAdvance(text) + 80});
    setFixedWidth(std::min(wanted, parentWidget()->width()));
    move(std::clamp(line.left(), 0, parentWidget()->width() - width()), line.top() - 1);
    show();
    fit();
    m_field->setFocus();
}

QString LineEditor::text() const {
    return m_field->text();
}

void LineEditor::showRefusal(const QString& reason) {
    m_refusal->setText(reason);
    m_refusal->show();
    m_list->hide();
    m_heldKeys.clear();
    fit();
}

void LineEditor::holdKeys() {
    m_isHolding = true;
}

void LineEditor::releaseKeys() {
    m_isHolding = false;
    for (const auto& key : std::exchange(m_heldKeys, {})) {
        if (QWidget* focused = QApplication::focusWidget())
            QApplication::sendEvent(focused, key.get());
    }
}

bool LineEditor::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut && isVisible() && !m_isHolding) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason)
            Q_EMIT left();
    }
    return event->type() == QEvent::KeyPress && handleKey(*static_cast<QKeyEvent*>(event));
}

bool LineEditor::handleKey(const QKeyEvent& key) {
    const bool isEnter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    if (m_isHolding) {
        m_heldKeys.emplace_back(key.clone());
    } else if (key.key() == Qt::Key_Escape) {
        Q_EMIT cancelled();
    } else if (key.key() == Qt::Key_Tab || (isEnter && m_isChoosing)) {
        takeCompletion();
    } else if (isEnter) {
        Q_EMIT committed();
    } else if (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up) {
        if (m_list->isHidden())
            offerCompletions();
        else
            passKey(*m_list, key);
        m_isChoosing = m_list->isVisible();
    } else {
        return false;
    }
    return true;
}

void LineEditor::offerCompletions() {
    const Completion completion = m_completer(m_field->text().left(m_field->cursorPosition()));
    m_wordStart = completion.start;
    m_isChoosing = false;
    m_list->clear();
    for (const Choice& choice : std::span(completion.choices).first(std::min(mostChoices, completion.choices.size()))) {
        auto* item = new QTreeWidgetItem(m_list, {choice.name, choice.type});
        item->setFont(0, m_theme.codeFont);
        item->setForeground(0, choice.value ? m_theme.syntax.local : m_theme.text);
        item->setForeground(1, m_theme.mutedText);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_list->setVisible(!completion.choices.empty());
    m_list->setFixedHeight((std::min(m_list->topLevelItemCount(), mostRows) * std::max(0, m_list->sizeHintForRow(0))) +
                           2);
    m_refusal->hide();
    fit();
}

void LineEditor::takeCompletion() {
    if (m_list->isHidden())
        return offerCompletions();
    const QString word = m_list->currentItem()->text(0);
    const bool isName = word.startsWith('%') || word.startsWith('@');
    m_field->setSelection(static_cast<int>(m_wordStart), static_cast<int>(m_field->cursorPosition() - m_wordStart));
    m_field->insert(word + (isName ? "" : " "));
    offerCompletions();
    if (isName)
        m_list->hide();
    fit();
}

void LineEditor::fit() {
    layout()->activate();
    resize(width(), hasHeightForWidth() ? heightForWidth(width()) : sizeHint().height());
    move(x(), std::max(0, std::min(y(), parentWidget()->height() - height())));
}

} // namespace irloom
