#include "model/exercise/Withheld.h"

#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

namespace irloom {

namespace {

using Roots = std::vector<llvm::Constant*>;

/// What the exercise names, by who may know of it.
struct NamedGlobals {
    Roots references;
    Roots hidden;
    Roots visible;

    NamedGlobals(llvm::Module& module, const Exercise& exercise, llvm::ArrayRef<std::string> toSolve) {
        const std::string task = exercise.title + " " + llvm::join(exercise.task, " ");
        for (llvm::GlobalValue& global : module.global_values()) {
            const std::string name = nameOf(global);
            for (const Goal& goal : exercise.goals)
                note(global, name, goal);
            // The runtime's declarations are how the student calls it.
            const bool isOfRuntime = !exercise.links.empty() && global.isDeclaration() && !name.starts_with("@llvm.") &&
                                     !llvm::is_contained(hidden, &global);
            if (isOfRuntime || llvm::is_contained(toSolve, name) || mentionsName(task, name) ||
                llvm::is_contained({"@llvm.global_ctors", "@llvm.global_dtors"}, name))
                visible.push_back(&global);
        }
    }

private:
    void note(llvm::GlobalValue& global, const std::string& name, const Goal& goal) {
        const auto isIt = [&](llvm::StringRef written) {
            written.consume_front("ptr ");
            return written == name || (written.starts_with('@') && bareName(written) == global.getName());
        };
        const auto isInArgument = [&](llvm::StringRef argument) {
            return isIt(argument) || (!argument.starts_with('"') && mentionsName(argument, name));
        };
        const auto* refinement = goal.as<Refinement>();
        const auto* call = goal.as<Expectation>();
        if (refinement && isIt(refinement->reference))
            references.push_back(&global);
        if (isIt(goal.subject()) || (call && llvm::any_of(call->arguments, isInArgument)))
            (goal.isHidden ? hidden : visible).push_back(&global);
    }
};

/// A variable that other files can name is taken for the data of the task.
bool mayTellSolution(const llvm::GlobalValue& used) {
    return used.hasLocalLinkage() || (llvm::isa<llvm::Function>(used) && !used.isDeclaration());
}

/// `secrets`, and whatever uses them at any remove, short of what is `needed`.
Roots withTheirUsers(const Roots& secrets, const Globals& needed) {
    llvm::SetVector<llvm::Constant*> found;
    const auto add = [&](llvm::Constant* constant) {
        if (constant && !needed.contains(llvm::dyn_cast<llvm::GlobalValue>(constant)))
            found.insert(constant);
    };
    llvm::for_each(secrets, add);
    for (std::size_t next = 0; next < found.size();) {
        for (llvm::User* user : found[next++]->users()) {
            auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
            add(!instruction               ? llvm::dyn_cast<llvm::Constant>(user)
                : instruction->getParent() ? instruction->getFunction()
                                           : nullptr);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace

Globals withheldGlobals(llvm::Module& module, const Exercise& exercise, llvm::ArrayRef<std::string> toSolve,
                        llvm::ArrayRef<std::string> emptied) {
    NamedGlobals named(module, exercise, toSolve);
    Globals solutions;
    for (llvm::Function& function : module) {
        if (llvm::is_contained(emptied, nameOf(function)))
            solutions.insert(&function);
    }
    Roots bodiless(solutions.begin(), solutions.end());
    Roots suspects;
    for (llvm::GlobalValue* used : reachableFrom(bodiless, named.references))
        (mayTellSolution(*used) ? suspects : named.visible).push_back(used);
    llvm::append_range(bodiless, named.references);
    Globals needed = reachableFrom(named.visible, bodiless);
    needed.set_union(solutions);
    llvm::append_range(named.hidden, named.references);
    llvm::append_range(suspects, withTheirUsers(named.hidden, needed));
    Globals withheld = reachableFrom(suspects);
    Roots others = named.visible;
    for (llvm::GlobalValue& global : module.global_values()) {
        if (!withheld.contains(&global))
            others.push_back(&global);
    }
    needed.set_union(reachableFrom(others, bodiless));
    withheld.remove_if([&](llvm::GlobalValue* global) { return needed.contains(global); });
    return withheld;
}

bool mentionsName(llvm::StringRef prose, llvm::StringRef name) {
    for (std::size_t at = prose.find(name); at != llvm::StringRef::npos; at = prose.find(name, at + 1)) {
        const llvm::StringRef after = prose.substr(at + name.size()).ltrim(".-");
        if (after.empty() || !(llvm::isAlnum(after.front()) || after.front() == '_'))
            return true;
    }
    return false;
}

} // namespace irloom
