#include "views/program/LinkList.h"

#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"

#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace irloom {

void askToLink(LinkedFiles& links, QWidget& parent) {
    auto* dialog = new QFileDialog(
        parent.window(), LinkList::tr("Link a File"), links.folder(),
        LinkList::tr(
            "LLVM IR, C and C++ (*.ll *.bc *.c *.cpp *.cc *.cxx);;Shared libraries (*.so *.so.*);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &links, &LinkedFiles::link);
    dialog->open();
}

QPushButton* makeLinkButton(LinkedFiles& links, const QString& objectName) {
    auto* button = new QPushButton(LinkList::tr("Link a file…"));
    button->setObjectName(objectName);
    button->setAccessibleName(button->text());
    button->setToolTip(LinkList::tr("Choose the IR, C or C++ file that defines what is missing"));
    button->hide();
    QObject::connect(button, &QPushButton::clicked, &links, [&links, button] { askToLink(links, *button); });
    return button;
}

LinkList::LinkList(LinkedFiles& links, QWidget* parent)
    : QWidget(parent), m_links(links), m_obstacle(plainLabel({}, StyleRole::Error)) {
    setObjectName("linkList");
    setStyleSheet("QToolButton { padding: 0 4px; }");
    m_obstacle->setObjectName("linkObstacle");
    m_obstacle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_obstacle);
    connect(&links, &LinkedFiles::changed, this, &LinkList::refresh);
    refresh();
}

void LinkList::refresh() {
    const std::vector<LinkedFiles::Entry> entries = m_links.entries();
    setHidden(entries.empty());
    // One of its buttons may have been the cause.
    if (m_entries) {
        m_entries->hide();
        m_entries->deleteLater();
    }
    m_entries = new QWidget;
    auto* flow = new FlowLayout(m_entries, 4);
    flow->addWidget(plainLabel(tr("Linked:"), StyleRole::Muted));
    for (const LinkedFiles::Entry& entry : entries)
        flow->addWidget(makeEntry(entry));
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_entries);

    const QString obstacle = m_links.isReady() ? m_links.obstacle().value_or("") : "";
    m_obstacle->setText(obstacle.section('\n', 0, 1));
    m_obstacle->setToolTip(plainToolTip(obstacle));
    m_obstacle->setHidden(obstacle.isEmpty());
}

QWidget* LinkList::makeEntry(const LinkedFiles::Entry& entry) {
    const QString name = QFileInfo(entry.name).fileName();
    if (entry.directive.empty() && !entry.isLibrary) {
        QLabel* label = plainLabel(name, StyleRole::Muted);
        label->setWordWrap(false);
        label->setToolTip(plainToolTip(
            (m_links.isImposed() ? tr("%1, which it was graded with") : tr("%1, which another of these files links"))
                .arg(entry.name)));
        return label;
    }
    auto* button = new QToolButton;
    button->setObjectName("unlink " + name);
    button->setText(QString(name).replace("&", "&&") + " ✕");
    button->setAccessibleName(tr("Unlink %1").arg(entry.name));
    button->setToolTip(plainToolTip(
        entry.isLibrary ? tr("Unlink %1. It is native code, and so is not saved in the document.").arg(entry.name)
                        : button->accessibleName()));
    connect(button, &QToolButton::clicked, this, [this, entry] { m_links.unlink(entry); });
    return button;
}

} // namespace irloom
