#pragma once

#include "views/theme/Theme.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace irloom {

/// A notice above the canvas that does not interrupt. It is hidden until it has something to say.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(const Theme& theme, QWidget* parent = nullptr);

    /// Beside Dismiss it offers one action, if `verb` is not empty.
    void tell(const QString& text, const QString& verb = {}, std::function<void()> action = {});

private:
    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_action;
};

} // namespace irloom
