#include "views/source/MessageList.h"

namespace irloom {

MessageList::MessageList() {
    setObjectName("clangMessages");
    setAccessibleName(tr("What clang says"));
    setWordWrap(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void MessageList::showMessages(const std::vector<ClangMessage>& messages, const Theme& theme) {
    clear();
    for (const ClangMessage& message : messages) {
        auto* item = new QListWidgetItem(
            message.place ? tr("Line %1: %2").arg(message.place.line).arg(message.text) : message.text, this);
        item->setForeground(message.severity == Severity::Error ? theme.error : theme.warning);
    }
    fitHeight();
    setVisible(count() > 0);
}

void MessageList::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fitHeight();
}

void MessageList::fitHeight() {
    const int most = 5 * fontMetrics().height();
    doItemsLayout();
    int height = 0;
    for (int row = 0; row < count() && height <= most; ++row)
        height += visualItemRect(item(row)).height();
    // A bar that came by itself would wrap the messages anew, and so keep itself needed.
    setVerticalScrollBarPolicy(height > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::min(height, most) + (2 * frameWidth()));
}

} // namespace irloom
