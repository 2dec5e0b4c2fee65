#include "views/algorithms/Moment.h"

#include "model/algorithms/Algorithm.h"
#include "model/core/Refusal.h"

#include <QObject>

#include <array>

namespace irloom {

QString Moment::sentence() const {
    return QString::fromStdString(
        isGuessing ? irloom::sentence(trace().algorithm->pseudocode[step().line].asks, step().subjectName)
                   : step().says);
}

QString Moment::position() const {
    return QObject::tr("%1 of %2").arg(index() + 1).arg(trace().steps.size());
}

QFont BoardStyle::font(bool isBold) const {
    QFont font = theme.codeFont;
    font.setPixelSize(pixels);
    font.setBold(isBold);
    return font;
}

QColor inkOfRegister(unsigned number, const Theme& theme) {
    const std::array inks{theme.accent,         theme.success,     theme.warning,
                          theme.syntax.keyword, theme.syntax.type, theme.analysis.frontier};
    return inks[number % inks.size()];
}

} // namespace irloom
