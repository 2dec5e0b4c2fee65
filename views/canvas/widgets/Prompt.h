#pragma once

#include "views/theme/Theme.h"

#include <QFrame>

#include <functional>
#include <optional>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace irloom {

/// A small popup that asks for one thing: a field, above a list of choices that the field filters.
/// A refused answer keeps it open and says why. It deletes itself when it closes.
class Prompt : public QFrame {
    Q_OBJECT

public:
    /// Why the answer was refused; nothing if it was taken.
    using Outcome = std::optional<QString>;

    struct Choice {
        QString text;
        QString detail;
        QColor colour;
        std::function<Outcome()> take;
    };

    struct Question {
        QString title;
        QString placeholder;
        QString initialText;
        std::vector<Choice> choices;
        /// Takes text that is none of the choices. May be empty.
        std::function<Outcome(const QString&)> takeText;
    };

    Prompt(Question question, const Theme& theme, QWidget* parent);

    /// Opens just under `anchor`, which is in screen coordinates, or over it if there is no room.
    void openAt(const QRect& anchor);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fillList(const Theme& theme);
    void filter(const QString& text);
    void step(int direction);
    void answer();

    Question m_question;
    QLineEdit* m_field;
    QTreeWidget* m_list;
    QLabel* m_refusal;
};

} // namespace irloom
