#pragma once

#include "model/document/Document.h"
#include "views/theme/Theme.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace irloom {

/// On the left what the pointer can do, or news; on the right the verifier's verdict.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(const Theme& theme, QWidget* parent = nullptr);

    void showHint(const QString& hint);
    /// These two stay for some seconds, and hide the hint meanwhile.
    void showNews(const QString& news);
    void showRefusal(const QString& reason);
    /// Null for no document.
    void showVerdict(const Document* document);

private:
    void showText(const QString& text, Ink ink);

    const Theme& m_theme;
    QLabel* m_message;
    QLabel* m_verdict;
    Ink m_ink = &Theme::mutedText;
    QString m_hint;
    QTimer m_linger;
};

} // namespace irloom
