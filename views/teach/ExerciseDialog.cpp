#include "views/teach/ExerciseDialog.h"

#include "codegen/common/Division.h"
#include "model/edits/code/SetDirectives.h"
#include "model/query/FindFunction.h"
#include "model/text/Links.h"

#include <llvm/ADT/StringExtras.h>

#include <QLineEdit>
#include <QPlainTextEdit>

namespace irloom {

namespace {

/// The goals that start like `word`, without it, so that a misspelt one can be mended too.
QString goalsUnder(const Exercise& exercise, llvm::StringRef word, const QString& separator) {
    QStringList parts;
    for (const Goal& goal : exercise.goals) {
        const GoalPrefix prefix(goal.directive);
        const auto [first, rest] = splitDirective(prefix.rest);
        const auto isLike = [&first](llvm::StringRef each) { return first.edit_distance_insensitive(each) <= 2; };
        // Whatever else is malformed is shown whole among the calls, so that nothing of it is dropped unseen.
        if (prefix.flaw || llvm::none_of(std::array{"expect", "refines", "require", "forbid"}, isLike)) {
            if (word == "expect")
                parts << QString::fromStdString(goal.directive);
        } else if (isLike(word)) {
            parts << QString::fromStdString(prefix.written.str() +
                                            rest.split(word == "expect" ? '\n' : ';').first.trim().str());
        }
    }
    return parts.join(separator);
}

void addDirectives(std::vector<std::string>& directives, const QString& word, const QStringList& parts) {
    for (const QString& part : parts) {
        if (!part.trimmed().isEmpty())
            directives.push_back((word + " " + part.trimmed()).toStdString());
    }
}

/// `word` goes behind any `worth` and `hidden`, unless it is typed already.
void addGoals(std::vector<std::string>& directives, const std::string& word, const QStringList& parts) {
    for (const QString& part : parts) {
        const std::string typed = part.trimmed().toStdString();
        const GoalPrefix prefix(typed);
        if (prefix.flaw || splitDirective(prefix.rest).first == word)
            directives.push_back(typed);
        else if (!typed.empty())
            directives.push_back((prefix.written.empty() ? "" : prefix.written.rtrim().str() + " ") + word + " " +
                                 prefix.rest.str());
    }
}

} // namespace

ExerciseDialog::ExerciseDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Make Exercise"), tr("Make"), parent), m_title(new QLineEdit), m_task(new QPlainTextEdit),
      m_calls(new QPlainTextEdit), m_refined(new QLineEdit), m_forbidden(new QLineEdit), m_required(new QLineEdit),
      m_toSolve(new QLineEdit), m_links(new QLineEdit) {
    const auto add = [this](const QString& label, const QString& name, auto* field, const QString& example,
                            const QString& tip) {
        addField(label, name, field);
        field->setPlaceholderText(example);
        field->setToolTip(tip);
    };
    add(tr("T&itle"), "titleField", m_title, {}, tr("A few words that head the task"));
    add(tr("&Task"), "taskField", m_task, tr("Make @sum add the numbers from 1 to %n."), tr("What the student reads"));
    add(tr("&Calls"), "callsField", m_calls, "@sum(4) = 10",
        tr("The calls to make, and what each must return, leave in its arrays and print"));
    addHint(
        tr("One on each line, with your pinned runs. After a call may come: leaves [1, 2] reads \"3\" prints \"6\".\n"
           "Before any goal may come “worth 3” for its points, and “hidden” to keep it from students."));
    add(tr("&Forbidden"), "forbiddenField", m_forbidden, "alloca load store; mul in loops",
        tr("Opcodes that a solution may not use"));
    add(tr("&Required"), "requiredField", m_required, "phi", tr("Opcodes that a solution must use"));
    addHint(tr("Opcodes, perhaps followed by “in loops”. A semicolon starts another goal."));
    add(tr("R&efines"), "refinesField", m_refined, "@sum @sum.reference",
        tr("A function, and the reference that no input may tell it from. A semicolon starts another pair"));
    add(tr("&Student writes"), "solveField", m_toSolve, tr("The unfinished functions, or else those that are called"),
        tr("The functions to solve, such as @sum @mean. In grading, all else comes from this file"));
    add(tr("&Link"), "linkField", m_links, "runtime.c",
        tr("IR, C or C++ that every solution is linked with, relative to this file. A semicolon starts another"));
    m_title->setFont(editor.theme().uiFont);
    m_task->setFont(editor.theme().uiFont);
    m_task->setTabChangesFocus(true);
    m_calls->setTabChangesFocus(true);
    resize(760, 540);
    fillFrom(Exercise::of(editor.snapshot().annotations().directives));
    m_title->setFocus();
}

void ExerciseDialog::fillFrom(const Exercise& exercise) {
    m_title->setText(QString::fromStdString(exercise.title));
    m_task->setPlainText(QString::fromStdString(llvm::join(exercise.task, "\n")));
    m_calls->setPlainText(goalsUnder(exercise, "expect", "\n"));
    m_refined->setText(goalsUnder(exercise, "refines", "; "));
    m_forbidden->setText(goalsUnder(exercise, "forbid", "; "));
    m_required->setText(goalsUnder(exercise, "require", "; "));
    m_toSolve->setText(QString::fromStdString(llvm::join(exercise.toSolve, " ")));
    m_links->setText(QString::fromStdString(llvm::join(exercise.links, "; ")));
}

Exercise ExerciseDialog::described() const {
    std::vector<std::string> directives;
    addDirectives(directives, "title", {m_title->text()});
    addDirectives(directives, "task", m_task->toPlainText().split('\n'));
    addGoals(directives, "expect", m_calls->toPlainText().split('\n'));
    addGoals(directives, "refines", m_refined->text().split(';'));
    addGoals(directives, "forbid", m_forbidden->text().split(';'));
    addGoals(directives, "require", m_required->text().split(';'));
    addDirectives(directives, "solve", {m_toSolve->text()});
    return Exercise::of(directives);
}

std::vector<std::string> ExerciseDialog::withLinks(std::vector<std::string> directives) const {
    if (m_links->text().toStdString() == llvm::join(Exercise::of(directives).links, "; "))
        return directives;
    std::erase_if(directives, [](const std::string& each) { return linkedFileIn(each).has_value(); });
    for (const QString& file : m_links->text().split(';')) {
        if (!file.trimmed().isEmpty())
            directives.push_back(linkDirective(file.trimmed().toStdString()));
    }
    return directives;
}

Refusal ExerciseDialog::whyNot(const Goal& goal) const {
    if (const auto* malformed = goal.as<Goal::Malformed>())
        return QString::fromStdString(goal.directive + ": " + malformed->reason);
    // A linked file may define the function.
    if (const auto* call = goal.as<Expectation>(); call && m_links->text().trimmed().isEmpty())
        return refusalOf(findDefinition(editor().snapshot().module(), call->function, "call").takeError());
    if (const auto* refinement = goal.as<Refinement>()) {
        llvm::Module& module = editor().snapshot().module();
        if (Refusal refusal = refusalOf(findDefinition(module, refinement->function, "check").takeError()))
            return refusal;
        return refusalOf(findDefinition(module, refinement->reference, "compare with").takeError());
    }
    return std::nullopt;
}

Refusal ExerciseDialog::commit() {
    Exercise exercise = described();
    for (const Goal& goal : exercise.goals) {
        if (Refusal refusal = whyNot(goal))
            return refusal;
    }
    if (exercise.goals.empty())
        return tr("Give it something to check: a call, a reference, or a forbidden or required opcode.");
    if (!exercise.isSet())
        return tr("Write a task, so that the student knows what to do.");
    const bool isNamed = !exercise.toSolve.empty();
    if (Refusal refusal =
            refusalOf(studentsFunctions(editor().snapshot().module(), exercise).moveInto(exercise.toSolve))) {
        m_toSolve->setFocus();
        return isNamed ? refusal : tr("One of these functions calls another. Name those that the student writes.");
    }
    return editor().apply(
        SetDirectives{"Make exercise", exercise.writtenInto(withLinks(editor().snapshot().annotations().directives))});
}

} // namespace irloom
