#pragma once

#include <QTextDocument>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace irloom {

/// Searches a text as the user types, round its end. Case matters only if the search has a capital.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QPlainTextEdit& text, QWidget* parent = nullptr);

    /// Shows the bar and gives it the keyboard, with the selected text to look for.
    void open();
    void findNext() { step({}); }
    void findPrevious() { step(QTextDocument::FindBackward); }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void step(QTextDocument::FindFlags direction);
    void findFrom(int position, QTextDocument::FindFlags direction);

    QPlainTextEdit& m_text;
    QLineEdit* m_field;
    QLabel* m_verdict;
};

} // namespace irloom
