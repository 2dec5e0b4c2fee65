#include "codegen/common/Division.h"

#include "codegen/common/ProgramLibraries.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/query/Reachable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {
namespace {

using Names = std::vector<std::string>;

bool isUnfinishedFunction(const llvm::Function& function) {
    return llvm::any_of(llvm::instructions(function),
                        [](const llvm::Instruction& each) { return isOpenEnd(each) || hasHoles(each); });
}

bool isFromLibrary(const llvm::Function& function) {
    const bool isOwn = llvm::is_contained({"putchard", "printd"}, function.getName());
    return function.isDeclaration() && (isOwn || function.isIntrinsic() || function.getName().starts_with("_") ||
                                        isInProgramLibraries(function.getName()));
}

/// With a runtime, what is only declared is taken to be there.
Names othersCalledBy(llvm::Function& function, bool hasRuntime) {
    Names others;
    for (const llvm::GlobalValue* global : reachableFrom({&function})) {
        if (const auto* other = llvm::dyn_cast<llvm::Function>(global);
            other && other != &function && !(hasRuntime && other->isDeclaration()) && !isFromLibrary(*other))
            others.push_back(nameOf(*other));
    }
    return others;
}

} // namespace

llvm::Expected<Names> studentsFunctions(llvm::Module& module, const Exercise& exercise) {
    for (const std::string& name : exercise.toSolve) {
        if (!module.getFunction(bareName(name)))
            return refuse("solve names {0}, but the exercise has no such function.", name);
    }
    Names names = exercise.toSolve;
    for (const llvm::Function& function : module) {
        if (exercise.toSolve.empty() && isUnfinishedFunction(function))
            names.push_back(nameOf(function));
    }
    if (!names.empty())
        return names;
    for (const Goal& goal : exercise.goals) {
        const std::string name = goal.subject();
        if (name.empty() || llvm::is_contained(names, name))
            continue;
        names.push_back(name);
        llvm::Function* function = module.getFunction(bareName(name));
        if (const Names others = function ? othersCalledBy(*function, !exercise.links.empty()) : Names();
            !others.empty())
            return refuse(
                "{0} calls {1}, so the harness cannot be told from the solution. Say what the student writes: "
                "add the line \"; irloom: solve {2}\", or \"; irloom: solve {0}\".",
                name, llvm::join(others, ", "), llvm::join(others, " "));
    }
    return names;
}

} // namespace irloom
