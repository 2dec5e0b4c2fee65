#include "model/exercise/Exercise.h"

#include "model/text/Directives.h"
#include "model/text/Links.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

Exercise Exercise::of(llvm::ArrayRef<std::string> directives) {
    Exercise exercise;
    for (const std::string& directive : directives) {
        const auto [word, rest] = splitDirective(directive);
        if (word == "title")
            exercise.title = rest;
        else if (word == "task")
            exercise.task.push_back(rest.str());
        else if (std::optional<std::string> file = linkedFileIn(directive))
            exercise.links.push_back(std::move(*file));
        else if (std::optional<Goal> goal = Goal::parse(directive))
            exercise.goals.push_back(std::move(*goal));
        else
            llvm::append_range(exercise.toSolve, functionsToSolve(directive));
    }
    return exercise;
}

bool Exercise::isSet() const {
    return !title.empty() || !task.empty() || isForMarks() ||
           llvm::any_of(goals, [](const Goal& goal) { return goal.as<OpcodeRule>() || goal.as<Refinement>(); });
}

bool Exercise::isForMarks() const {
    return llvm::any_of(goals, [](const Goal& goal) { return !GoalPrefix(goal.directive).written.empty(); });
}

std::vector<Goal> Exercise::allGoals() const {
    std::vector<Goal> all(1);
    llvm::append_range(all, goals);
    return all;
}

std::vector<std::string> Exercise::writtenInto(std::vector<std::string> directives) const {
    std::erase_if(directives, [](const std::string& directive) {
        const Exercise part = of(directive);
        return part.isSet() || !part.goals.empty() || !part.toSolve.empty();
    });
    if (!title.empty())
        directives.push_back("title " + title);
    for (const std::string& line : task)
        directives.push_back(line.empty() ? "task" : "task " + line);
    for (const Goal& goal : goals)
        directives.push_back(goal.directive);
    if (!toSolve.empty())
        directives.push_back("solve " + llvm::join(toSolve, " "));
    return directives;
}

WrittenDirectives::WrittenDirectives(llvm::StringRef text) {
    Scanner scanner(text);
    while (const Token token = scanner.next()) {
        if (const auto directive = token.kind == Lexeme::Comment ? directiveIn(token.text) : std::nullopt) {
            directives.push_back(directive->str());
            locations.push_back({token.line, token.column});
        }
    }
}

Location WrittenDirectives::locationOf(const std::string& directive) const {
    const auto found = llvm::find(directives, directive);
    return found == directives.end() ? Location() : locations[found - directives.begin()];
}

std::vector<Diagnostic> problemsOfDirectives(llvm::ArrayRef<std::string> directives,
                                             llvm::function_ref<llvm::StringRef()> text) {
    std::vector<Diagnostic> problems;
    std::optional<WrittenDirectives> written;
    for (const Goal& goal : Exercise::of(directives).goals) {
        const auto* malformed = goal.as<Goal::Malformed>();
        if (!malformed)
            continue;
        if (!written)
            written.emplace(text());
        problems.push_back({.severity = Severity::Warning,
                            .code = Code::Directive,
                            .message = malformed->reason,
                            .location = written->locationOf(goal.directive)});
    }
    return problems;
}

} // namespace irloom
