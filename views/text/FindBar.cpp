#include "views/text/FindBar.h"

#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

namespace irloom {

FindBar::FindBar(QPlainTextEdit& text, QWidget* parent)
    : QWidget(parent), m_text(text), m_field(new QLineEdit), m_verdict(plainLabel(tr("No match"), StyleRole::Error)) {
    m_field->setObjectName("findField");
    m_field->setPlaceholderText(tr("Find"));
    m_field->setAccessibleName(tr("Find in the text"));
    m_field->setToolTip(tr("Enter finds the next, and Esc closes"));
    m_verdict->setObjectName("noMatch");
    m_verdict->setWordWrap(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(m_field, 1);
    row->addWidget(m_verdict);
    const auto addButton = [&](const QString& sign, const QString& tip, auto act) {
        auto* button = new QToolButton;
        button->setText(sign);
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
    };
    addButton("↑", tr("Previous match (Shift+F3)"), &FindBar::findPrevious);
    addButton("↓", tr("Next match (F3)"), &FindBar::findNext);
    addButton("×", tr("Close (Esc)"), &QWidget::hide);
    connect(m_field, &QLineEdit::textEdited, this, [this] { findFrom(m_text.textCursor().selectionStart(), {}); });
    hide();
}

void FindBar::open() {
    const QString selected = m_text.textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        m_field->setText(selected);
    m_verdict->hide();
    show();
    m_field->selectAll();
    m_field->setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        m_text.setFocus();
        hide();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        event->modifiers().testFlag(Qt::ShiftModifier) ? findPrevious() : findNext();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FindBar::step(QTextDocument::FindFlags direction) {
    if (m_field->text().isEmpty())
        return open();
    show();
    const QTextCursor cursor = m_text.textCursor();
    findFrom(direction.testFlag(QTextDocument::FindBackward) ? cursor.selectionStart() : cursor.selectionEnd(),
             direction);
}

void FindBar::findFrom(int position, QTextDocument::FindFlags direction) {
    const QString wanted = m_field->text();
    const QTextDocument& text = *m_text.document();
    const auto flags = direction.setFlag(QTextDocument::FindCaseSensitively, wanted != wanted.toLower());
    QTextCursor found = text.find(wanted, position, flags);
    if (found.isNull())
        found = text.find(wanted, flags.testFlag(QTextDocument::FindBackward) ? text.characterCount() - 1 : 0, flags);
    if (!found.isNull())
        m_text.setTextCursor(found);
    m_verdict->setVisible(found.isNull() && !wanted.isEmpty());
}

} // namespace irloom
