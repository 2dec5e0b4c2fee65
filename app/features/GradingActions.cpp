#include "app/features/Features.h"
#include "app/features/Opener.h"
#include "app/files/Notices.h"
#include "app/files/Writing.h"
#include "views/grading/GradeTable.h"

#include <QDir>
#include <QPointer>
#include <QSettings>

namespace irloom {

namespace {

QString settingsGroupOf(Course::Kind kind) {
    return kind == Course::Kind::Tests ? "tests/" : "submissions/";
}

Course lastCourse(Course::Kind kind, const QSettings& settings) {
    const QString group = settingsGroupOf(kind);
    return {kind, settings.value(group + "folder").toString(), settings.value(group + "standard").toString(),
            settings.value(group + "linked").toStringList()};
}

void rememberCourse(const Course& course, QSettings& settings) {
    const QString group = settingsGroupOf(course.kind);
    settings.setValue(group + "folder", course.folder);
    settings.setValue(group + "standard", course.standard);
    settings.setValue(group + "linked", course.linked);
}

/// An exercise that is on show takes the place of the last one, whose submissions are not for it.
Course suggestedCourse(Course::Kind kind, const QSettings& settings, DocumentTab* tab) {
    Course last = lastCourse(kind, settings);
    const bool showsExercise =
        tab && tab->material() == Material::Lesson && !tab->origin().path.isEmpty() && !tab->links().isImposed();
    if (kind == Course::Kind::Submissions && showsExercise && tab->origin().path != last.standard)
        return {.kind = kind, .standard = tab->origin().path};
    return last;
}

void bringForward(QWidget& window) {
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.show();
    window.raise();
    window.activateWindow();
}

void lookInto(const ChosenCheck& check, DocumentTab& tab, QAction& showTable) {
    QString news = check.reason;
    if (tab.document().hasEdits())
        news += Actions::tr(" The table is of the file on the disk, without your changes.");
    if (!news.isEmpty())
        Q_EMIT tab.noticed(news.trimmed(), Actions::tr("Back to the table"), [&showTable] { showTable.trigger(); });
    else
        Q_EMIT tab.noticeWithdrawn();
    using Start = Stepper::Start;
    // A call that stopped at a line is shown where it stopped.
    const Start start = check.moment ? Start{*check.moment} : check.line > 0 ? Start::AtEnd : Start::AtBeginning;
    if (check.call)
        return tab.startStepping(check.call->job, check.call->input, start);
    tab.stepper().stop();
    if (check.line > 0)
        tab.showLine(check.line);
}

void connectTable(GradeTable& table, QAction& showTable, Opener& opener, QSettings& settings) {
    QObject::connect(&table, &GradeTable::courseChanged, &opener,
                     [&table, &settings] { rememberCourse(table.course(), settings); });
    QObject::connect(&table, &GradeTable::saveRequested, &table, [&table](const std::string& csv) {
        askFileToWrite(&table, Actions::tr("Save as CSV"), QDir::cleanPath(table.course().folder) + ".csv",
                       {Actions::tr("Spreadsheet (*.csv)")},
                       [&table, csv](const QString& path) { writeOrTell(&table, path, csv); });
    });
    QObject::connect(&table, &GradeTable::chosen, &opener, [&table, &showTable, &opener](const ChosenCheck& check) {
        bringForward(*table.parentWidget()->window());
        opener.openGraded(check.path, check.linking,
                          [check, &showTable](DocumentTab& tab) { lookInto(check, tab, showTable); });
    });
}

} // namespace

void addGradingActions(Actions& actions, Opener& opener, WorkerPool& pool, QSettings& settings, const Theme& theme) {
    const auto add = [&](ActionId id, Course::Kind kind, const QString& text, const QString& tip) {
        const auto table = std::make_shared<QPointer<GradeTable>>();
        actions.add(id, text, tip, {}, [&actions, &opener, &pool, &settings, &theme, id, kind, table] {
            if (!*table) {
                // The workspace, unlike the window's other children, is destroyed before the pool.
                Workspace& workspace = actions.workspace();
                *table = new GradeTable(suggestedCourse(kind, settings, workspace.current()), opener.clangOptions(),
                                        pool, theme, &workspace);
                connectTable(**table, *actions[id], opener, settings);
            }
            bringForward(**table);
        });
    };
    add(ActionId::GradeSubmissions, Course::Kind::Submissions, Actions::tr("&Grade a Folder of Submissions…"),
        Actions::tr("Check each student's file against an exercise"));
    add(ActionId::TestPrograms, Course::Kind::Tests, Actions::tr("Test a &Compiler's Programs…"),
        Actions::tr("Step each program of a folder on its input, and compare what it prints"));
    actions.place(MenuId::Learn, actions.list({ActionId::GradeSubmissions, ActionId::TestPrograms}));
}

} // namespace irloom
