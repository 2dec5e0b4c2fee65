#include "app/window/LearnMenu.h"

#include "app/files/Notices.h"
#include "app/files/Opener.h"
#include "app/files/Writing.h"
#include "views/teach/ExerciseDialog.h"
#include "views/teach/StudentCopyDialog.h"

#include <QFileInfo>

namespace irloom {

LearnMenu::LearnMenu(Workspace& workspace, Opener& opener, QWidget* parent)
    : QMenu(tr("&Learn"), parent), m_workspace(workspace) {
    for (const FileEntry& lesson : lessons())
        addAction(lesson.title, &opener, [&opener, path = lesson.path] {
            opener.open(path);
        })->setToolTip(lesson.detail);
    addSeparator();
    m_make = addAction(tr("&Make Exercise…"), this,
                       [this] { (new ExerciseDialog(m_workspace.current()->editor(), m_workspace.window()))->open(); });
    m_make->setToolTip(tr("Give this document a task and goals, or change them"));
    m_saveCopy = addAction(tr("&Save Student's Copy…"), this, &LearnMenu::askStudentCopy);
    m_saveCopy->setToolTip(tr("Save this exercise with some of its functions emptied"));
    setToolTipsVisible(true);
    connect(&workspace, &Workspace::added, this, [this, &opener](DocumentTab& tab) {
        connect(&tab.exerciseStrip(), &ExerciseStrip::lessonChosen, &opener, &Opener::open);
        connect(&tab.pins(), &PinsPanel::exerciseChanged, this, &LearnMenu::refresh);
    });
    connect(&workspace, &Workspace::currentChanged, this, &LearnMenu::refresh);
    refresh();
}

void LearnMenu::askStudentCopy() {
    const DocumentTab* tab = m_workspace.current();
    auto* dialog = new StudentCopyDialog(tab->editor(), m_workspace.window());
    connect(dialog, &QDialog::accepted, tab, [this, tab, dialog] { saveStudentCopy(*tab, dialog->copy()); });
    dialog->open();
}

void LearnMenu::saveStudentCopy(const DocumentTab& tab, const std::string& text) {
    QWidget* window = m_workspace.window();
    const auto save = [window, text, own = tab.origin().path](const QString& path) {
        if (!own.isEmpty() && QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(own))
            openMessage(window, QMessageBox::Warning, tr("The copy needs a name of its own."),
                        tr("It would have replaced your solution."));
        else
            writeOrTell(window, path, text);
    };
    askFileToWrite(window, tr("Save Student's Copy"), suggestedPath(tab, "-student.ll"), {tr("LLVM IR (*.ll)")}, save);
}

void LearnMenu::refresh() {
    const DocumentTab* tab = m_workspace.current();
    m_make->setEnabled(tab != nullptr);
    m_saveCopy->setEnabled(tab && tab->pins().exercise().isSet());
    for (QAction* action : actions()) {
        if (action->isCheckable())
            removeAction(action);
    }
    if (tab)
        insertAction(m_make, &tab->exerciseStrip().showTask());
}

} // namespace irloom
