#include "views/help/Manual.h"

#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace irloom {

namespace {

constexpr int nameRole = Qt::UserRole;
constexpr int textRole = Qt::UserRole + 1;

/// As a link names a heading.
QString slugOf(const QString& heading) {
    static const QRegularExpression other(R"([^\w -])");
    return heading.toLower().remove(other).replace(' ', '-');
}

} // namespace

Manual::Manual(QWidget* parent) : QDialog(parent), m_pages(new QListWidget), m_page(new QTextBrowser) {
    setObjectName("manual");
    setWindowTitle(tr("irloom Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(1060, 720).boundedTo(parent->size() * 0.95));
    m_pages->setObjectName("manualPages");
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setFixedWidth(240);
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_page->setObjectName("manualPage");
    m_page->setAccessibleName(tr("Page"));
    m_page->setOpenLinks(false);
    m_page->document()->setDocumentMargin(14);
    auto* search = new QLineEdit;
    search->setObjectName("manualSearch");
    search->setAccessibleName(tr("Search the manual"));
    search->setToolTip(tr("Lists the pages that hold these words. Enter goes to where they stand next."));
    search->setPlaceholderText(tr("Search…"));
    search->setFixedWidth(m_pages->width());
    auto* grid = new QGridLayout(this);
    grid->addWidget(search, 0, 0);
    grid->addWidget(m_pages, 1, 0);
    grid->addWidget(m_page, 0, 1, 2, 1);

    for (const QFileInfo& info : QDir(":/docs").entryInfoList({"*.md"}, QDir::Files, QDir::Name)) {
        QFile file(info.filePath());
        const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
        auto* item = new QListWidgetItem(text.section('\n', 0, 0).mid(2));
        item->setData(nameRole, info.fileName());
        item->setData(textRole, text);
        m_pages->insertItem(info.baseName() == "tutorial" ? 0 : m_pages->count(), item);
    }
    connect(m_pages, &QListWidget::currentItemChanged, this, [this, search](const QListWidgetItem* item) {
        m_page->setMarkdown(item ? item->data(textRole).toString() : QString());
        QTextCursor all(m_page->document());
        all.select(QTextCursor::Document);
        QTextBlockFormat spacing;
        spacing.setTopMargin(6);
        spacing.setBottomMargin(6);
        all.mergeBlockFormat(spacing);
        m_page->find(search->text());
    });
    connect(search, &QLineEdit::textChanged, this, &Manual::filterPages);
    connect(search, &QLineEdit::returnPressed, this, [this, search] {
        if (m_page->find(search->text()))
            return;
        m_page->moveCursor(QTextCursor::Start);
        m_page->find(search->text());
    });
    connect(m_page, &QTextBrowser::anchorClicked, this, &Manual::follow);
    m_pages->setCurrentRow(0);
}

void Manual::filterPages(const QString& words) {
    QListWidgetItem* first = nullptr;
    for (int row = m_pages->count(); row-- > 0;) {
        QListWidgetItem* item = m_pages->item(row);
        item->setHidden(!item->data(textRole).toString().contains(words, Qt::CaseInsensitive));
        first = item->isHidden() ? first : item;
    }
    if (first && m_pages->currentItem()->isHidden())
        m_pages->setCurrentItem(first);
}

void Manual::follow(const QUrl& link) {
    for (int row = 0; row < m_pages->count(); ++row) {
        if (m_pages->item(row)->data(nameRole) == link.path())
            m_pages->setCurrentRow(row);
    }
    for (QTextBlock block = m_page->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && slugOf(block.text()) == link.fragment()) {
            m_page->moveCursor(QTextCursor::End);
            m_page->setTextCursor(QTextCursor(block));
        }
    }
}

} // namespace irloom
