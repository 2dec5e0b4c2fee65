#include "app/features/Features.h"
#include "app/features/Opener.h"
#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "app/files/Writing.h"
#include "views/teach/ExerciseDialog.h"
#include "views/teach/StudentCopyDialog.h"

#include <QFileInfo>

namespace irloom {

namespace {

void saveStudentCopy(const DocumentTab& tab, const std::string& text, QWidget* window) {
    const auto save = [window, text, own = tab.origin().path](const QString& path) {
        if (!own.isEmpty() && QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(own))
            openMessage(window, QMessageBox::Warning, Actions::tr("The copy needs a name of its own."),
                        Actions::tr("It would have replaced your solution."));
        else
            writeOrTell(window, path, text);
    };
    askFileToWrite(window, Actions::tr("Save Student's Copy"), suggestedPath(tab, "-student.ll"),
                   {Actions::tr("LLVM IR (*.ll)")}, save);
}

void askStudentCopy(const DocumentTab& tab, QWidget* window) {
    auto* dialog = new StudentCopyDialog(tab.editor(), window);
    QObject::connect(dialog, &QDialog::accepted, &tab,
                     [&tab, dialog, window] { saveStudentCopy(tab, dialog->copy(), window); });
    dialog->open();
}

} // namespace

void addLearnActions(Actions& actions, Opener& opener, QSettings& settings) {
    Actions::List lessonActions;
    for (const FileEntry& lesson : lessons()) {
        lessonActions << new QAction(lesson.title, &actions);
        lessonActions.back()->setToolTip(lesson.detail);
        QObject::connect(lessonActions.back(), &QAction::triggered, &opener,
                         [&opener, path = lesson.path] { opener.open(path); });
        QObject::connect(&actions.menu(MenuId::Learn), &QMenu::aboutToShow, &actions,
                         [&settings, lesson, action = lessonActions.back()] {
                             action->setText(lesson.title +
                                             (solvedLessons(settings).contains(lesson.path) ? "  ✓" : ""));
                         });
    }
    actions.addForTab(
        ActionId::ShowTask, Actions::tr("Show the &Task"), Actions::tr("Bring the exercise's task back into sight"), {},
        [&actions](const DocumentTab&) { actions.workspace().docks().show(Dock::Task); },
        [](const DocumentTab& tab) { return tab.material() == Material::Lesson; });
    actions.addForTab(ActionId::MakeExercise, Actions::tr("&Make Exercise…"),
                      Actions::tr("Give this document a task and goals, or change them"), {},
                      [&actions](const DocumentTab& tab) {
                          (new ExerciseDialog(tab.editor(), actions.workspace().window()))->open();
                      });
    actions.addForTab(
        ActionId::SaveStudentCopy, Actions::tr("&Save Student's Copy…"),
        Actions::tr("Save this exercise with some of its functions emptied"), {},
        [&actions](const DocumentTab& tab) { askStudentCopy(tab, actions.workspace().window()); },
        [](const DocumentTab& tab) { return tab.pins().exercise().isSet(); });
    QObject::connect(&actions.workspace(), &Workspace::added, &opener, [&opener, &settings](const DocumentTab& tab) {
        QObject::connect(&tab.exerciseStrip(), &ExerciseStrip::solved, &opener, [&settings](const QString& title) {
            if (const std::optional<FileEntry> lesson = lessonTitled(title))
                noteSolvedLesson(settings, lesson->path);
        });
        QObject::connect(&tab.exerciseStrip(), &ExerciseStrip::lessonChosen, &opener, &Opener::open);
    });
    actions.menu(MenuId::Learn).setToolTipsVisible(true);
    actions.place(MenuId::Learn, lessonActions);
    actions.place(MenuId::Learn, actions.list({ActionId::ShowTask, ActionId::MakeExercise, ActionId::SaveStudentCopy}));
}

} // namespace irloom
