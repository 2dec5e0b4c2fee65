#pragma once

#include <QMenu>

namespace irloom {

class DocumentTab;
class Opener;
class Workspace;

/// The lessons, and what a teacher needs to make more.
class LearnMenu : public QMenu {
    Q_OBJECT

public:
    LearnMenu(Workspace& workspace, Opener& opener, QWidget* parent);

private:
    void askStudentCopy();
    void saveStudentCopy(const DocumentTab& tab, const std::string& text);
    void refresh();

    Workspace& m_workspace;
    QAction* m_make = nullptr;
    QAction* m_saveCopy = nullptr;
};

} // namespace irloom
