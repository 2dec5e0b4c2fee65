#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "views/theme/Theme.h"

#include <QFontMetrics>
#include <QRect>

class QPainter;

namespace irloom {

/// One problem, set for a width: its message, its place and LLVM's words, then its controls. Those are a button for
/// each repair and then a link for each related place. They are painted, since hundreds of widgets would be slow.
class ProblemRow {
public:
    ProblemRow(const Diagnostic& problem, const QFont& font, const QRect& bounds);

    int height() const { return m_height; }
    std::optional<std::size_t> controlAt(QPoint point) const;
    QRect controlRect(std::size_t control) const { return m_controls.at(control).rect; }

    void paint(QPainter& painter, const Theme& theme, const QString& place, std::optional<std::size_t> lit) const;

private:
    struct Control {
        QString text;
        QRect rect;
        bool isButton = false;
    };

    void addControl(const std::string& text, bool isButton);
    void paintSign(QPainter& painter, const Theme& theme) const;
    void paintControl(QPainter& painter, const Theme& theme, const Control& control, bool isLit) const;

    const Diagnostic& m_problem;
    QFont m_font;
    QFontMetrics m_metrics;
    QString m_message;
    QRect m_messageRect;
    QRect m_placeRect;
    std::vector<Control> m_controls;
    int m_height = 0;
};

} // namespace irloom
