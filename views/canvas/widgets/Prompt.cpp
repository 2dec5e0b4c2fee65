#include "views/canvas/widgets/Prompt.h"

#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScreen>
#include <QScrollBar>
#include <QTreeWidget>

namespace irloom {
namespace {

constexpr int promptWidth = 320;
constexpr int widestPrompt = 800;
constexpr int shownChoiceLimit = 9;

bool hasSigil(const QString& text) {
    return text.startsWith(u'%') || text.startsWith(u'@');
}

} // namespace

Prompt::Prompt(Question question, const Theme& theme, QWidget* parent)
    : QFrame(parent, Qt::Popup), m_question(std::move(question)), m_field(new QLineEdit(m_question.initialText)),
      m_list(new QTreeWidget), m_refusal(plainLabel({}, StyleRole::Error)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setStyleSheet(QStringLiteral("irloom--Prompt { background: %1; border: 1px solid %2; }")
                      .arg(theme.surface.name(), theme.graph.blockBorder.name()));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 8, 10, 10);
    column->addWidget(plainLabel(m_question.title, StyleRole::Caption));
    column->addWidget(m_field);
    column->addWidget(m_refusal);
    column->addWidget(m_list);
    m_refusal->hide();
    m_field->setFont(theme.codeFont);
    m_field->setPlaceholderText(m_question.placeholder);
    m_field->setAccessibleName(m_question.title);
    m_field->selectAll();
    fillList(theme);
    filter({});
    connect(m_field, &QLineEdit::textEdited, this, &Prompt::filter);
    connect(m_list, &QTreeWidget::itemClicked, this, &Prompt::answer);
}

void Prompt::fillList(const Theme& theme) {
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const Choice& choice : m_question.choices) {
        auto* item = new QTreeWidgetItem(m_list, {choice.text, choice.detail});
        item->setFont(0, theme.codeFont);
        item->setToolTip(1, plainToolTip(choice.detail));
        item->setForeground(0, choice.colour);
        item->setForeground(1, theme.mutedText);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->ensurePolished();
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 12, promptWidth * 2 / 3));
    m_list->header()->setStretchLastSection(false);
    m_list->resizeColumnToContents(1);
    const QMargins margins = layout()->contentsMargins();
    const int needed = m_list->header()->length() + m_list->verticalScrollBar()->sizeHint().width() + margins.left() +
                       margins.right() + 8;
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    setFixedWidth(std::clamp(needed, promptWidth, widestPrompt));
    // Details that widen it are sentences, which read from the left.
    for (int row = 0; needed > promptWidth && row < m_list->topLevelItemCount(); ++row)
        m_list->topLevelItem(row)->setTextAlignment(1, Qt::AlignLeft | Qt::AlignVCenter);
}

void Prompt::openAt(const QRect& anchor) {
    adjustSize();
    const QRect room = parentWidget()->screen()->availableGeometry() | parentWidget()->window()->geometry();
    const bool fitsBelow = anchor.bottom() + height() < room.bottom();
    move(std::max(room.left(), std::min(anchor.left(), room.right() - width())),
         fitsBelow ? anchor.bottom() + 4 : anchor.top() - height() - 4);
    show();
    m_field->setFocus();
}

/// Enter takes the best match. Where text is an answer too, `1` must not mean `%x1`, so a match must be meant.
void Prompt::filter(const QString& text) {
    const QString wanted = text.trimmed();
    const bool isFreeText = m_question.takeText && !wanted.isEmpty() && !hasSigil(wanted);
    const bool isNumber = !wanted.isEmpty() && wanted.front().isDigit();
    QTreeWidgetItem* best = nullptr;
    int shown = 0;
    for (int i = 0; i < m_list->topLevelItemCount(); ++i) {
        QTreeWidgetItem* item = m_list->topLevelItem(i);
        const QString name = item->text(0);
        item->setHidden(!name.contains(wanted, Qt::CaseInsensitive));
        shown += item->isHidden() ? 0 : 1;
        const bool exact = name == wanted || (hasSigil(name) && name.mid(1) == wanted && !(isFreeText && isNumber));
        if (exact || (best == nullptr && !item->isHidden() && !isFreeText))
            best = item;
    }
    m_list->setCurrentItem(best);
    m_list->setVisible(shown > 0);
    m_list->setFixedHeight((std::min(shown, shownChoiceLimit) * std::max(0, m_list->sizeHintForRow(0))) + 2);
    m_refusal->hide();
    adjustSize();
}

void Prompt::step(int direction) {
    const int current = m_list->indexOfTopLevelItem(m_list->currentItem());
    for (int i = current + direction; i >= 0 && i < m_list->topLevelItemCount(); i += direction) {
        if (!m_list->topLevelItem(i)->isHidden()) {
            m_list->setCurrentItem(m_list->topLevelItem(i));
            return;
        }
    }
}

void Prompt::answer() {
    const int current = m_list->indexOfTopLevelItem(m_list->currentItem());
    Outcome refusal = tr("Nothing here has that name.");
    if (current >= 0)
        refusal = m_question.choices[static_cast<std::size_t>(current)].take();
    else if (m_question.takeText)
        refusal = m_question.takeText(m_field->text().trimmed());
    if (!refusal) {
        close();
        return;
    }
    m_refusal->setText(*refusal);
    m_refusal->show();
    adjustSize();
}

void Prompt::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        step(event->key() == Qt::Key_Down ? 1 : -1);
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        answer();
    else
        QFrame::keyPressEvent(event);
}

} // namespace irloom
