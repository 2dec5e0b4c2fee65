#include "views/widgets/Labels.h"

#include <QLabel>
#include <QTextDocument>

namespace irloom {

QLabel* plainLabel(const QString& text, std::optional<StyleRole> role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    if (role)
        setStyleRole(label, *role);
    return label;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace irloom
