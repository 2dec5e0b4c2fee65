#include "views/gestures/code/CommentPrompt.h"

#include "model/document/Document.h"
#include "model/edits/code/SetComments.h"
#include "views/widgets/Labels.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace irloom {

namespace {

/// Without the usual `; `, which comes back by itself.
QString editable(const std::string& comment) {
    return QString::fromStdString(comment.starts_with("; ") ? comment.substr(2) : comment);
}

class CommentPrompt : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(CommentPrompt)

public:
    CommentPrompt(CanvasContext& context, ValueId owner)
        : QFrame(&context.view(), Qt::Popup), m_context(context), m_owner(owner), m_above(new QPlainTextEdit),
          m_beside(new QLineEdit),
          m_note(plainLabel(tr("Enter keeps it   ·   Shift+Enter starts a new line"), StyleRole::Muted)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        setFixedWidth(440);
        const Comments& comments = context.document().snapshot().annotations().commentsOn(owner);
        for (const std::string& line : comments.above)
            m_above->appendPlainText(editable(line));
        m_above->setTabChangesFocus(true);
        m_above->setFixedHeight(84);
        m_beside->setText(editable(comments.beside));
        auto* column = new QVBoxLayout(this);
        for (const auto& [title, field] :
             {std::pair<QString, QWidget*>{tr("Comment above %1"), m_above}, {tr("Comment beside %1"), m_beside}}) {
            column->addWidget(plainLabel(title.arg(context.nameOf(owner)), StyleRole::Caption));
            column->addWidget(field);
            field->setAccessibleName(title.arg(context.nameOf(owner)));
            field->setFont(context.theme().codeFont);
            field->installEventFilter(this);
        }
        column->addWidget(m_note);
        (comments.above.empty() && !comments.beside.empty() ? static_cast<QWidget*>(m_beside) : m_above)->setFocus();
    }

private:
    bool eventFilter(QObject*, QEvent* event) override {
        const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
        if (!key || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter))
            return false;
        if (key->modifiers().testFlag(Qt::ShiftModifier))
            m_above->insertPlainText("\n");
        else
            commit();
        return true;
    }

    void commit() {
        SetComments edit{m_owner, {}, m_beside->text().toStdString()};
        if (const QString above = m_above->toPlainText().trimmed(); !above.isEmpty()) {
            for (const QString& line : above.split('\n'))
                edit.above.push_back(line.toStdString());
        }
        if (const Prompt::Outcome refusal = m_context.attempt(edit)) {
            m_note->setText(*refusal);
            setStyleRole(m_note, StyleRole::Error);
        } else {
            close();
        }
    }

    CanvasContext& m_context;
    ValueId m_owner;
    QPlainTextEdit* m_above;
    QLineEdit* m_beside;
    QLabel* m_note;
};

} // namespace

void askForComments(CanvasContext& context, ValueId owner) {
    const QRectF area =
        context.scene().blockAround(owner) ? context.scene().rectOf(owner) & context.view().visibleArea() : QRectF();
    auto* prompt = new CommentPrompt(context, owner);
    prompt->move(area.isEmpty() ? context.view().mapToGlobal(QPoint(12, 8))
                                : context.view().toGlobal(area).topLeft() + QPoint(0, 26));
    prompt->show();
}

} // namespace irloom
