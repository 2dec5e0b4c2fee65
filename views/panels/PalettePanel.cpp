#include "views/panels/PalettePanel.h"

#include "views/widgets/DragSource.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

namespace irloom {

namespace {

constexpr std::size_t mostIntrinsics = 30;

/// Higher is better, and 0 is no match.
int relevance(const PaletteItem& item, const QString& filter) {
    if (item.label.startsWith(filter, Qt::CaseInsensitive))
        return item.label.size() == filter.size() ? 4 : 3;
    if (item.label.contains(filter, Qt::CaseInsensitive))
        return 2;
    return item.intrinsic != 0 || item.help.contains(filter, Qt::CaseInsensitive) ? 1 : 0;
}

} // namespace

PalettePanel::PalettePanel(const Theme& theme, QWidget* parent)
    : QWidget(parent), m_filter(new QLineEdit), m_theme(theme),
      m_noMatch(plainLabel(tr("No instruction matches."), StyleRole::Muted)) {
    m_filter->setObjectName("paletteFilter");
    m_filter->setPlaceholderText(tr("Filter…"));
    m_filter->setAccessibleName(tr("Filter instructions"));
    m_filter->setToolTip(
        tr("Finds instructions by name or by what they do, and any intrinsic by name. Enter inserts the best match."));
    m_filter->setClearButtonEnabled(true);
    connect(m_filter, &QLineEdit::textChanged, this, &PalettePanel::refresh);
    connect(m_filter, &QLineEdit::returnPressed, this, &PalettePanel::chooseBestMatch);

    auto* sheet = new QWidget;
    sheet->setStyleSheet("QPushButton { padding: 3px 6px; } QToolButton { padding: 2px 0; font-weight: 600; }");
    // The chips wrap to the panel, however long the title of a group is.
    sheet->setMinimumWidth(1);
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(2, 0, 0, 6);
    column->setSpacing(4);
    std::vector<PaletteGroup> groups = paletteGroups();
    groups.push_back({tr("Intrinsics")});
    for (const PaletteGroup& group : groups) {
        const Section& section = m_sections.emplace_back(makeSection(group));
        column->addWidget(section.header, 0, Qt::AlignLeft);
        column->addWidget(section.body);
    }
    column->addWidget(m_noMatch);
    column->addStretch();

    auto* scroller = new QScrollArea;
    scroller->setWidget(sheet);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 0, 6, 0);
    layout->addWidget(m_filter);
    layout->addWidget(scroller);
    refresh();
}

void PalettePanel::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

PalettePanel::Section PalettePanel::makeSection(const PaletteGroup& group) {
    Section section{group.title, new QToolButton, new QWidget};
    section.header->setObjectName("group " + group.title);
    section.header->setAccessibleName(group.title);
    section.header->setToolTip(tr("Show or hide this group"));
    section.header->setProperty("isOpen", group.startsOpen);
    connect(section.header, &QToolButton::clicked, this, [this, header = section.header] {
        header->setProperty("isOpen", !header->property("isOpen").toBool());
        refresh();
    });
    new FlowLayout(section.body);
    setChips(section, group.items);
    return section;
}

void PalettePanel::setChips(Section& section, const std::vector<PaletteItem>& items) {
    for (const Chip& chip : std::exchange(section.chips, {})) {
        chip.button->hide();
        chip.button->deleteLater();
    }
    for (const PaletteItem& item : items)
        section.body->layout()->addWidget(section.chips.emplace_back(Chip{item, makeChip(item)}).button);
}

QWidget* PalettePanel::makeChip(const PaletteItem& item) {
    auto* chip = new QPushButton(item.label);
    QFont font = m_theme.codeFont;
    font.setPixelSize(12);
    chip->setFont(font);
    chip->setObjectName("chip " + item.label);
    chip->setCursor(Qt::OpenHandCursor);
    chip->setFocusPolicy(Qt::TabFocus);
    chip->setAccessibleDescription(item.help);
    chip->setToolTip(plainToolTip(
        tr("%1 %2.\nDrag it into a block, or click to put it below the selection.").arg(item.label, item.help)));
    const auto* source = new DragSource(chip);
    connect(source, &DragSource::started, this, [this, item] { Q_EMIT dragStarted(item); });
    connect(source, &DragSource::moved, this, &PalettePanel::dragMoved);
    connect(source, &DragSource::dropped, this, &PalettePanel::dropped);
    connect(source, &DragSource::clicked, chip, &QPushButton::click);
    connect(chip, &QPushButton::clicked, this, [this, item] { Q_EMIT chosen(item); });
    return chip;
}

void PalettePanel::refresh() {
    const QString filter = m_filter->text().trimmed();
    // There are thousands of intrinsics, so their chips are made for each search.
    setChips(m_sections.back(), findIntrinsics(filter, mostIntrinsics));
    bool anyMatches = false;
    for (const Section& section : m_sections) {
        bool matches = false;
        for (const Chip& chip : section.chips) {
            const bool isShown = relevance(chip.item, filter) > 0;
            chip.button->setVisible(isShown);
            matches |= isShown;
        }
        const bool isOpen = !filter.isEmpty() || section.header->property("isOpen").toBool();
        section.header->setText((isOpen ? "▾ " : "▸ ") + section.title);
        section.header->setVisible(matches);
        section.body->setVisible(matches && isOpen);
        anyMatches |= matches;
    }
    m_noMatch->setVisible(!anyMatches);
}

void PalettePanel::chooseBestMatch() {
    const QString filter = m_filter->text().trimmed();
    const PaletteItem* best = nullptr;
    for (const Section& section : m_sections) {
        for (const Chip& chip : section.chips) {
            if (relevance(chip.item, filter) > (best ? relevance(*best, filter) : 0))
                best = &chip.item;
        }
    }
    if (!best || filter.isEmpty())
        return;
    const PaletteItem item = *best;
    m_filter->clear();
    Q_EMIT chosen(item);
}

} // namespace irloom
