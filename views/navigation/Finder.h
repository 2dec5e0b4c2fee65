#pragma once

#include "views/theme/Theme.h"

#include <QFrame>

#include <functional>

class QLineEdit;
class QTreeWidget;

namespace irloom {

/// A popup that narrows a list, however long, to the best matches for what is typed. It deletes itself on closing.
class Finder : public QFrame {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        /// At the right: a shortcut, or where the thing is.
        QString detail;
        /// Also finds the entry.
        QString alias;
        bool isCode = false;
        /// Called once the popup has closed. Without it the entry is greyed, and comes after others that match as well.
        std::function<void()> choose;
    };

    /// Opens at the top of the window that holds `parent`.
    Finder(const QString& placeholder, std::vector<Entry> entries, Theme theme, QWidget& parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setUpList();
    void showMatches(const QString& pattern);
    void addRow(std::size_t entry);
    void chooseCurrent();

    std::vector<Entry> m_entries;
    Theme m_theme;
    QLineEdit* m_field;
    QTreeWidget* m_list;
};

} // namespace irloom
