#pragma once

#include "model/query/Completion.h"
#include "views/theme/Theme.h"

#include <QFrame>
#include <QKeyEvent>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace irloom {

/// A field over one line of the canvas, with completions under it. Tab completes, Enter commits and Esc cancels.
class LineEditor : public QFrame {
    Q_OBJECT

public:
    using Completer = std::function<Completion(const QString& typed)>;

    LineEditor(const Theme& theme, Completer completer, QWidget* parent);

    /// `line` is in the parent's coordinates.
    void openAt(const QRect& line, const QString& text);
    QString text() const;
    void showRefusal(const QString& reason);
    /// While a line is on trial, keys are kept and then played to whatever has the focus, so that none is lost.
    void holdKeys();
    void releaseKeys();

Q_SIGNALS:
    void committed();
    void cancelled();
    /// The focus went elsewhere.
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleKey(const QKeyEvent& key);
    void offerCompletions();
    void takeCompletion();
    void fit();

    const Theme& m_theme;
    Completer m_completer;
    QLineEdit* m_field;
    QLabel* m_refusal;
    QTreeWidget* m_list;
    qsizetype m_wordStart = 0;
    /// Whether the user moved in the list, which makes Enter complete too.
    bool m_isChoosing = false;
    bool m_isHolding = false;
    std::vector<std::unique_ptr<QKeyEvent>> m_heldKeys;
};

} // namespace irloom
