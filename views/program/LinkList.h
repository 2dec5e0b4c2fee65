#pragma once

#include "views/program/LinkedFiles.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace irloom {

/// Asks for a file, and links it.
void askToLink(LinkedFiles& links, QWidget& parent);
/// A button that does so, to show when a symbol is missing. It starts hidden.
QPushButton* makeLinkButton(LinkedFiles& links, const QString& objectName);

/// Names what is linked, with a button to unlink each. It is hidden while there is nothing.
class LinkList : public QWidget {
    Q_OBJECT

public:
    explicit LinkList(LinkedFiles& links, QWidget* parent = nullptr);

private:
    void refresh();
    QWidget* makeEntry(const LinkedFiles::Entry& entry);

    LinkedFiles& m_links;
    QWidget* m_entries = nullptr;
    QLabel* m_obstacle;
};

} // namespace irloom
