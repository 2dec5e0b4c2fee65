#pragma once

#include <QDialog>

class QListWidget;
class QTextBrowser;

namespace irloom {

/// The pages of the manual, which are built into the program, with a list of them that can be searched.
class Manual : public QDialog {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);

private:
    void filterPages(const QString& words);
    void follow(const QUrl& link);

    QListWidget* m_pages;
    QTextBrowser* m_page;
};

} // namespace irloom
