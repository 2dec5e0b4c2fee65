#include "views/panels/StartPage.h"

#include "views/widgets/Labels.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace irloom {

namespace {

constexpr int columnWidth = 370;

QPushButton* makeCard(const FileEntry& file) {
    auto* card = new QPushButton;
    card->setObjectName("start " + file.title);
    card->setAccessibleName(file.title);
    card->setToolTip(plainToolTip(file.detail));
    card->setCursor(Qt::PointingHandCursor);
    card->setFixedSize(columnWidth, 52);
    auto* lines = new QVBoxLayout(card);
    lines->setContentsMargins(12, 7, 12, 7);
    lines->setSpacing(0);
    const auto fitted = [card](const QString& text) {
        return card->fontMetrics().elidedText(text, Qt::ElideMiddle, columnWidth - 30);
    };
    lines->addWidget(plainLabel(fitted(file.title)));
    lines->addWidget(plainLabel(fitted(file.detail), StyleRole::Muted));
    return card;
}

} // namespace

StartPage::StartPage(const std::vector<FileEntry>& examples, const Theme& theme, QWidget* parent)
    : QWidget(parent), m_recent(new QVBoxLayout) {
    setObjectName("startPage");
    QLabel* title = plainLabel("irloom");
    QFont titleFont = theme.uiFont;
    titleFont.setPixelSize(36);
    titleFont.setWeight(QFont::Bold);
    title->setFont(titleFont);

    auto* exampleColumn = new QVBoxLayout;
    fill(*exampleColumn, tr("EXAMPLES"), examples);
    auto* lists = new QHBoxLayout;
    lists->setSpacing(28);
    for (QVBoxLayout* list : {exampleColumn, m_recent}) {
        list->setSpacing(6);
        list->addStrut(columnWidth);
        lists->addLayout(list);
    }

    auto* column = new QVBoxLayout;
    column->addStretch(1);
    column->addWidget(title);
    column->addWidget(plainLabel(tr("Build, check and run LLVM IR as a graph."), StyleRole::Muted));
    column->addSpacing(14);
    column->addLayout(makeButtons());
    column->addSpacing(22);
    column->addLayout(lists);
    column->addStretch(2);
    auto* row = new QHBoxLayout(this);
    row->addStretch();
    row->addLayout(column);
    row->addStretch();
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

QLayout* StartPage::makeButtons() {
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
    row->addWidget(create);
    row->addWidget(open);
    row->addStretch();
    return row;
}

void StartPage::fill(QVBoxLayout& column, const QString& heading, const std::vector<FileEntry>& files) {
    column.addWidget(plainLabel(heading, StyleRole::Caption));
    for (const FileEntry& file : files) {
        QPushButton* card = makeCard(file);
        connect(card, &QPushButton::clicked, this, [this, path = file.path] { Q_EMIT fileChosen(path); });
        column.addWidget(card);
    }
    if (files.empty())
        column.addWidget(plainLabel(tr("The files that you open will be listed here."), StyleRole::Muted));
    column.addStretch();
}

} // namespace irloom
