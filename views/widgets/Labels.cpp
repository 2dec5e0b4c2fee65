#include "views/widgets/Labels.h"

#include <QAction>
#include <QLabel>
#include <QTextDocument>
#include <QToolButton>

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

QString withKeys(const QString& tip, const QKeySequence& keys) {
    return keys.isEmpty() ? tip : QString("%1 (%2)").arg(tip, keys.toString(QKeySequence::NativeText));
}

QToolButton* buttonFor(QAction& action) {
    auto* button = new QToolButton;
    button->setDefaultAction(&action);
    button->setObjectName(action.objectName());
    button->setAccessibleName(action.text().remove('&'));
    return button;
}

} // namespace irloom
