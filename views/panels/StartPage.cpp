#include "views/panels/StartPage.h"

#include "views/widgets/Labels.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace irloom {

namespace {

constexpr int columnWidth = 300;

QPushButton* makeCard(const FileEntry& file, Qt::TextElideMode elision) {
    auto* card = new QPushButton;
    card->setObjectName("start " + file.title);
    card->setAccessibleName(file.title);
    card->setToolTip(plainToolTip(file.detail));
    card->setCursor(Qt::PointingHandCursor);
    card->setFixedSize(columnWidth, 37);
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(10, 1, 10, 2);
    lines->setSpacing(0);
    const auto addLine = [&](const QString& text, std::optional<StyleRole> role) {
        QLabel* line = plainLabel(card->fontMetrics().elidedText(text, elision, columnWidth - 24), role);
        line->setWordWrap(false);
        lines->addWidget(line);
    };
    addLine(file.title, std::nullopt);
    addLine(file.detail, StyleRole::Muted);
    return card;
}

} // namespace

StartPage::StartPage(const std::vector<FileEntry>& examples, const Theme& theme, QWidget* parent)
    : QScrollArea(parent), m_recent(new QVBoxLayout) {
    setObjectName("startPage");
    auto* column = new QVBoxLayout;
    column->addStretch(1);
    column->addLayout(makeHeading(theme));
    column->addSpacing(6);
    column->addLayout(makeLists(examples));
    column->addStretch(2);
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->addStretch();
    row->addLayout(column);
    row->addStretch();
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setWidget(page);
}

QLayout* StartPage::makeLists(const std::vector<FileEntry>& examples) {
    const std::array columns{new QVBoxLayout, new QVBoxLayout, new QVBoxLayout, m_recent};
    const std::size_t half = (examples.size() + 1) / 2;
    fill(*columns[0], tr("LESSONS"), lessons());
    fill(*columns[1], tr("EXAMPLES"), std::span(examples).first(half));
    fill(*columns[2], {}, std::span(examples).subspan(half));
    auto* lists = new QHBoxLayout;
    lists->setSpacing(4);
    for (QVBoxLayout* column : columns) {
        if (column == columns[1] || column == m_recent)
            lists->addSpacing(20);
        column->setSpacing(2);
        lists->addLayout(column);
    }
    return lists;
}

void StartPage::tickLessons(const QStringList& solvedPaths) {
    for (const FileEntry& lesson : lessons()) {
        const auto* card = findChild<QPushButton*>("start " + lesson.title);
        card->findChild<QLabel*>()->setText(lesson.title + (solvedPaths.contains(lesson.path) ? "  ✓" : ""));
    }
}

void StartPage::setRecentFiles(const std::vector<FileEntry>& files) {
    while (const QLayoutItem* item = m_recent->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
    m_recent->addStrut(columnWidth);
    fill(*m_recent, tr("RECENT"), files);
}

QLayout* StartPage::makeHeading(const Theme& theme) {
    QLabel* title = plainLabel("irloom");
    QFont titleFont = theme.uiFont;
    titleFont.setPixelSize(32);
    titleFont.setWeight(QFont::Bold);
    title->setFont(titleFont);
    auto* create = new QPushButton(tr("New module"));
    create->setObjectName("startNew");
    create->setToolTip(tr("Start with an empty module"));
    setStyleRole(create, StyleRole::Primary);
    connect(create, &QPushButton::clicked, this, &StartPage::newChosen);
    auto* open = new QPushButton(tr("Open…"));
    open->setObjectName("startOpen");
    open->setToolTip(tr("Open a file of LLVM IR"));
    connect(open, &QPushButton::clicked, this, &StartPage::openChosen);
    auto* row = new QHBoxLayout;
    row->addWidget(title);
    row->addSpacing(12);
    row->addWidget(plainLabel(tr("Build, check and run LLVM IR as a graph."), StyleRole::Muted), 1);
    row->addWidget(create);
    row->addWidget(open);
    return row;
}

void StartPage::fill(QVBoxLayout& column, const QString& heading, std::span<const FileEntry> files) {
    column.addWidget(plainLabel(heading, StyleRole::Caption));
    for (const FileEntry& file : files) {
        QPushButton* card = makeCard(file, &column == m_recent ? Qt::ElideMiddle : Qt::ElideRight);
        connect(card, &QPushButton::clicked, this, [this, path = file.path] { Q_EMIT fileChosen(path); });
        column.addWidget(card);
    }
    if (files.empty())
        column.addWidget(plainLabel(tr("The files that you open will be listed here."), StyleRole::Muted));
    column.addStretch();
}

} // namespace irloom
