#include "views/teach/ExerciseDialog.h"

#include "codegen/common/Division.h"
#include "model/edits/code/SetDirectives.h"
#include "model/query/FindFunction.h"

#include <llvm/ADT/StringExtras.h>

#include <QLineEdit>
#include <QPlainTextEdit>

namespace irloom {

namespace {

/// What follows `word` in each goal that starts like it, so that a misspelt one can be mended too.
QString goalsUnder(const Exercise& exercise, llvm::StringRef word, const QString& separator) {
    QStringList parts;
    for (const Goal& goal : exercise.goals) {
        const auto [first, rest] = splitDirective(goal.directive);
        // Whatever else is malformed is shown among the calls, so that it is not dropped unseen.
        const llvm::StringRef meant = first.starts_with_insensitive("ref") ? "refines"
                                      : first.starts_with_insensitive("r") ? "require"
                                      : first.starts_with_insensitive("f") ? "forbid"
                                                                           : "expect";
        if (meant == word)
            parts << QString::fromStdString(rest.split(word == "expect" ? '\n' : ';').first.trim().str());
    }
    return parts.join(separator);
}

void addDirectives(std::vector<std::string>& directives, const QString& word, const QStringList& parts) {
    for (const QString& part : parts) {
        if (!part.trimmed().isEmpty())
            directives.push_back((word + " " + part.trimmed()).toStdString());
    }
}

} // namespace

ExerciseDialog::ExerciseDialog(Editor& editor, QWidget* parent)
    : EditDialog(editor, tr("Make Exercise"), tr("Make"), parent), m_title(new QLineEdit), m_task(new QPlainTextEdit),
      m_calls(new QPlainTextEdit), m_refined(new QLineEdit), m_forbidden(new QLineEdit), m_required(new QLineEdit),
      m_toSolve(new QLineEdit) {
    const auto add = [this](const QString& label, const QString& name, auto* field, const QString& example,
                            const QString& tip) {
        addField(label, name, field);
        field->setPlaceholderText(example);
        field->setToolTip(tip);
    };
    add(tr("T&itle"), "titleField", m_title, {}, tr("A few words that head the task"));
    add(tr("&Task"), "taskField", m_task, tr("Make @sum add the numbers from 1 to %n."), tr("What the student reads"));
    add(tr("&Calls"), "callsField", m_calls, "@sum(4) = 10", tr("The calls to make, and what each must return"));
    addHint(tr("One on each line. The runs that you have pinned are here already."));
    add(tr("&Forbidden"), "forbiddenField", m_forbidden, "alloca load store; mul in loops",
        tr("Opcodes that a solution may not use"));
    add(tr("&Required"), "requiredField", m_required, "phi", tr("Opcodes that a solution must use"));
    addHint(tr("Opcodes, perhaps followed by “in loops”. A semicolon starts another goal."));
    add(tr("R&efines"), "refinesField", m_refined, "@sum @sum.reference",
        tr("A function, and the reference that no input may tell it from. A semicolon starts another pair"));
    add(tr("&Student writes"), "solveField", m_toSolve, tr("The unfinished functions, or else those that are called"),
        tr("The functions to solve, such as @sum @mean. In grading, all else comes from this file"));
    m_title->setFont(editor.theme().uiFont);
    m_task->setFont(editor.theme().uiFont);
    m_task->setTabChangesFocus(true);
    m_calls->setTabChangesFocus(true);
    resize(640, 480);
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
}

Exercise ExerciseDialog::described() const {
    std::vector<std::string> directives;
    addDirectives(directives, "title", {m_title->text()});
    addDirectives(directives, "task", m_task->toPlainText().split('\n'));
    addDirectives(directives, "expect", m_calls->toPlainText().split('\n'));
    addDirectives(directives, "refines", m_refined->text().split(';'));
    addDirectives(directives, "forbid", m_forbidden->text().split(';'));
    addDirectives(directives, "require", m_required->text().split(';'));
    addDirectives(directives, "solve", {m_toSolve->text()});
    return Exercise::of(directives);
}

Refusal ExerciseDialog::whyNot(const Goal& goal) const {
    if (const auto* malformed = goal.as<Goal::Malformed>())
        return QString::fromStdString(splitDirective(goal.directive).second.str() + ": " + malformed->reason);
    if (const auto* call = goal.as<Expectation>())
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
        SetDirectives{"Make exercise", exercise.writtenInto(editor().snapshot().annotations().directives)});
}

} // namespace irloom
