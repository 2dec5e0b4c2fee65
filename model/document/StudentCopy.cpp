#include "model/document/StudentCopy.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "model/edits/code/SetDirectives.h"
#include "model/edits/module/BodyEdits.h"
#include "model/exercise/Exercise.h"
#include "model/exercise/Redaction.h"
#include "model/exercise/Withheld.h"
#include "model/query/FindFunction.h"
#include "model/text/Directives.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// Deleting code leaves its comments, and those may tell the solution.
std::string withoutCommentsInside(const Snapshot& snapshot, llvm::ArrayRef<std::string> functions) {
    std::string text;
    for (const TextItem& item : snapshot.text().items()) {
        const bool isEmptied = item.owner() && llvm::is_contained(functions, nameOf(*snapshot.find(item.owner())));
        std::size_t from = 0;
        for (const Token& token : isEmptied ? scan(item.text) : std::vector<Token>()) {
            const std::size_t start = token.text.begin() - item.text.data();
            if (token.kind == Lexeme::Comment && start > item.head.end && start < item.part(item.body.size()).code &&
                !directiveIn(token.text))
                text += item.slice(std::exchange(from, start + token.text.size()), start);
        }
        text += item.text.substr(from);
    }
    return text;
}

llvm::Error checkGoals(const Exercise& exercise, llvm::ArrayRef<std::string> emptied) {
    for (const Goal& goal : exercise.goals) {
        // It may have been meant to be hidden.
        if (const auto* malformed = goal.as<Goal::Malformed>())
            return refuse("Mend this line first: {0}. {1}", goal.directive, malformed->reason);
        const auto* refinement = goal.as<Refinement>();
        if (refinement && llvm::is_contained(llvm::map_range(emptied, bareName), bareName(refinement->reference)))
            return refuse("{0} is a reference, which the copy leaves out. Untick it.", refinement->reference);
    }
    return llvm::Error::success();
}

/// Only an optimiser marks a function `local_unnamed_addr`, and it leaves no trace of where it inlined it.
llvm::Error checkNotInlined(const llvm::Module& module, llvm::ArrayRef<std::string> emptied,
                            llvm::ArrayRef<std::string> withheld) {
    const auto isEmptied = [&](const llvm::Function& each) { return llvm::is_contained(emptied, nameOf(each)); };
    const auto solution = llvm::find_if(module, [&](const llvm::Function& each) {
        return isEmptied(each) && each.getUnnamedAddr() == llvm::GlobalValue::UnnamedAddr::Local &&
               !each.hasFnAttribute(llvm::Attribute::NoInline);
    });
    const auto kept = llvm::find_if(module, [&](const llvm::Function& each) {
        return !each.isDeclaration() && !isEmptied(each) && !llvm::is_contained(withheld, nameOf(each));
    });
    if (solution == module.end() || kept == module.end())
        return llvm::Error::success();
    return refuse("This code is optimised, so {0}, which students get, may hold the code of {1}. Compile it with -O0 "
                  "or -fno-inline.",
                  nameOf(*kept), nameOf(*solution));
}

/// The task and the student's functions: the types that they name are for the student to use.
std::string textForStudent(const Snapshot& snapshot, const Exercise& exercise, llvm::ArrayRef<std::string> functions) {
    std::string text = llvm::join(exercise.task, "\n") + "\n";
    for (const TextItem& item : snapshot.text().items()) {
        if (llvm::is_contained(functions, item.key))
            text += item.text;
    }
    return text;
}

llvm::Error emptyBodies(Document& copy, llvm::ArrayRef<std::string> emptied) {
    copy.load(withoutCommentsInside(copy.snapshot(), emptied));
    for (const std::string& name : emptied) {
        auto function = findDefinition(copy.snapshot().module(), name, "empty");
        IRLOOM_TRY(function);
        const FunctionId id = copy.snapshot().idOf(*function);
        IRLOOM_TRY(copy.apply(Sequence{"Empty body", {RemoveBody{id}, AddBody{id}}}));
    }
    return llvm::Error::success();
}

/// Says what the goals that are gone no longer do: that this is an exercise, and what is to be solved.
llvm::Error restate(Document& copy, const Exercise& original, llvm::ArrayRef<std::string> toSolve) {
    std::vector<std::string> directives = copy.snapshot().annotations().directives;
    const Exercise left = Exercise::of(directives);
    if (left.goals.empty() && !original.goals.empty())
        return refuse("The copy leaves out hidden goals and refines, and so would check nothing. Add a call that "
                      "students may see.");
    if (original.isSet() && !left.isSet())
        directives.emplace_back("title Exercise");
    if (!toSolve.empty() && !llvm::equal(toSolve, left.toSolve)) {
        std::erase_if(directives, [](const std::string& each) { return !functionsToSolve(each).empty(); });
        directives.push_back("solve " + llvm::join(toSolve, " "));
    }
    if (directives == copy.snapshot().annotations().directives)
        return llvm::Error::success();
    return copy.apply(SetDirectives{"Name what to solve", directives}).takeError();
}

} // namespace

llvm::Expected<std::string> studentCopy(std::string text, llvm::ArrayRef<std::string> emptied,
                                        llvm::ArrayRef<std::string> toSolve) {
    Document copy;
    copy.load(std::move(text));
    const Exercise exercise = Exercise::of(copy.snapshot().annotations().directives);
    IRLOOM_TRY(checkGoals(exercise, emptied));
    const auto students = llvm::to_vector_of<std::string>(llvm::concat<const std::string>(emptied, toSolve));
    std::vector<std::string> withheld;
    for (const llvm::GlobalValue* global : withheldGlobals(copy.snapshot().module(), exercise, toSolve, emptied))
        withheld.push_back(nameOf(*global));
    IRLOOM_TRY(checkNotInlined(copy.snapshot().module(), emptied, withheld));
    const std::string spared = textForStudent(copy.snapshot(), exercise, students);
    IRLOOM_TRY(emptyBodies(copy, emptied));
    text = copy.text();
    if (!emptied.empty() || !withheld.empty())
        IRLOOM_TRY(withoutGlobals(withoutDebugInfo(text), withheld, spared).moveInto(text));
    copy.load(withoutSecretLines(text, withheld));
    if (const std::optional<Diagnostic>& error = copy.textError())
        return refuse("Without what students may not see, the copy would not parse: {0}", error->message);
    IRLOOM_TRY(restate(copy, exercise, emptied.empty() ? toSolve : emptied));
    return copy.text();
}

} // namespace irloom
