#include "views/navigation/Finder.h"

#include "views/navigation/Fuzzy.h"
#include "views/widgets/PassKey.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace irloom {

namespace {

constexpr QSize popupSize(660, 400);
constexpr int topMargin = 78;
constexpr std::size_t mostRows = 200;
constexpr int longestText = 200;
constexpr int longestDetail = 52;
/// A greyed entry that has the letters together still comes before one that has them scattered.
constexpr qsizetype greyedCost = 300;

std::optional<qsizetype> costOf(const Finder::Entry& entry, const QString& pattern) {
    const auto ofText = fuzzyCost(pattern, entry.text);
    const auto ofAlias = fuzzyCost(pattern, entry.alias);
    return ofText && ofAlias ? std::min(ofText, ofAlias) : std::max(ofText, ofAlias);
}

} // namespace

Finder::Finder(const QString& placeholder, std::vector<Entry> entries, Theme theme, QWidget& parent)
    : QFrame(&parent, Qt::Popup), m_entries(std::move(entries)), m_theme(std::move(theme)), m_field(new QLineEdit),
      m_list(new QTreeWidget) {
    setObjectName("finder");
    setAttribute(Qt::WA_DeleteOnClose);
    setStyleSheet(QString("#finder { background: %1; border: 1px solid %2; }")
                      .arg(m_theme.surface.name(), m_theme.faintText.name()));
    m_field->setPlaceholderText(placeholder);
    m_field->setAccessibleName(placeholder);
    setUpList();
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_field);
    column->addWidget(m_list);
    connect(m_field, &QLineEdit::textChanged, this, &Finder::showMatches);
    showMatches({});

    const QWidget& window = *parent.window();
    resize(popupSize.boundedTo(window.size()));
    move(window.mapToGlobal(QPoint((window.width() - width()) / 2, topMargin)));
    show();
    m_field->setFocus();
}

void Finder::setUpList() {
    m_list->setObjectName("finderList");
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(m_list, &QTreeWidget::itemClicked, this, &Finder::chooseCurrent);
    // The style gives the current row one colour, whatever its own is.
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        const bool isGreyed = row && row->data(0, Qt::ForegroundRole).isValid();
        const QString sheet =
            isGreyed ? QString("QTreeView::item:selected { color: %1; }").arg(m_theme.mutedText.name()) : QString();
        if (sheet != m_list->styleSheet())
            m_list->setStyleSheet(sheet);
    });
}

void Finder::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return chooseCurrent();
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return passKey(*m_list, *event);
    default:
        QFrame::keyPressEvent(event);
    }
}

void Finder::showMatches(const QString& pattern) {
    std::vector<std::pair<qsizetype, std::size_t>> matches;
    const QString wanted = pattern.trimmed();
    for (std::size_t entry = 0; entry < m_entries.size(); ++entry) {
        if (const auto cost = costOf(m_entries[entry], wanted))
            matches.emplace_back(*cost + (m_entries[entry].choose ? 0 : greyedCost), entry);
    }
    std::ranges::sort(matches);
    m_list->clear();
    for (std::size_t row = 0; row < std::min(matches.size(), mostRows); ++row)
        addRow(matches[row].second);
    m_list->setCurrentItem(m_list->topLevelItem(0));
    if (matches.empty() || matches.size() > mostRows) {
        const QString note =
            matches.empty() ? tr("Nothing matches.") : tr("%1 more: type to narrow.").arg(matches.size() - mostRows);
        (new QTreeWidgetItem(m_list, {note}))->setFlags(Qt::NoItemFlags);
    }
}

void Finder::addRow(std::size_t entry) {
    const Entry& shown = m_entries[entry];
    auto* row = new QTreeWidgetItem(m_list, {shown.text.left(longestText), shown.detail.left(longestDetail)});
    row->setData(0, Qt::UserRole, static_cast<qulonglong>(entry));
    row->setFont(0, shown.isCode ? m_theme.codeFont : m_theme.uiFont);
    if (!shown.choose)
        row->setForeground(0, m_theme.faintText);
    row->setForeground(1, m_theme.mutedText);
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
}

void Finder::chooseCurrent() {
    const QTreeWidgetItem* row = m_list->currentItem();
    if (!row || row->isDisabled())
        return;
    const std::function<void()> choose = m_entries[row->data(0, Qt::UserRole).toULongLong()].choose;
    if (!choose)
        return;
    close();
    choose();
}

} // namespace irloom
