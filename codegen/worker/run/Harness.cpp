#include "codegen/worker/run/Harness.h"

#include "codegen/worker/channel/Source.h"
#include "codegen/worker/platform/LayoutDifference.h"
#include "codegen/worker/run/Pruning.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/exercise/Withheld.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/StructuralHash.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {
namespace {

/// A compiler numbers its literals, so that equal names in two files mean nothing.
bool hasMadeUpName(const llvm::GlobalValue& global) {
    const llvm::StringRef name = global.getName();
    return name.empty() ||
           (llvm::isa<llvm::GlobalVariable>(global) && global.hasPrivateLinkage() &&
            (name.starts_with(".str") || name == "str" || name.starts_with("str.") || name.starts_with("__const.")));
}

void makeLinkable(llvm::GlobalValue& global) {
    if (!global.hasAppendingLinkage() && !global.isDeclaration())
        global.setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&global))
        object->setComdat(nullptr);
}

/// From its namesake in the exercise.
void setApart(llvm::GlobalValue& own) {
    own.setName(own.getName().str() + ".own");
    own.setLinkage(llvm::GlobalValue::InternalLinkage);
}

std::optional<std::string> misfitOf(const std::string& name, const llvm::Module& submission,
                                    const llvm::Module& exercise) {
    const llvm::Function* own = submission.getFunction(name);
    const llvm::Function* wanted = exercise.getFunction(name);
    if (!own || own->isDeclaration())
        return sentence("The submission defines no function {0}.", spell('@', name));
    if (wanted && nameOf(*own->getFunctionType()) != nameOf(*wanted->getFunctionType()))
        return sentence("{0} has the type {1}, but the exercise gives it {2}.", nameOf(*own),
                        nameOf(*own->getFunctionType()), nameOf(*wanted->getFunctionType()));
    return std::nullopt;
}

/// The exercise less its solution, in the submission's context and for the submission's machine.
llvm::Expected<std::unique_ptr<llvm::Module>> givenPart(llvm::Module& exercise, const llvm::StringSet<>& toSolve,
                                                        const llvm::Module& submission) {
    for (llvm::GlobalValue& global : exercise.global_values()) {
        if (auto* function = llvm::dyn_cast<llvm::Function>(&global); function && toSolve.contains(function->getName()))
            function->deleteBody();
        if (!hasMadeUpName(global))
            makeLinkable(global);
    }
    if (const auto difference =
            layoutDifference(exercise, submission.getDataLayout(), "in the exercise", "in the submission"))
        return refuse("The submission is for another machine than the exercise: {0}.", difference->cause);
    llvm::StripDebugInfo(exercise);
    while (!exercise.named_metadata_empty())
        exercise.eraseNamedMetadata(&*exercise.named_metadata_begin());
    exercise.setDataLayout(submission.getDataLayout());
    exercise.setTargetTriple(submission.getTargetTriple());
    std::string text;
    llvm::raw_string_ostream(text) << exercise;
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> given = llvm::parseAssemblyString(text, error, submission.getContext());
    if (!given)
        return refuse("The exercise cannot be read: {0}.", error.getMessage());
    return given;
}

/// The two may be of different contexts.
bool isCopyOf(const llvm::GlobalValue& own, const llvm::GlobalValue& other) {
    if (llvm::isa<llvm::Function>(own) && llvm::isa<llvm::Function>(other))
        return llvm::StructuralHash(llvm::cast<llvm::Function>(own), true) ==
               llvm::StructuralHash(llvm::cast<llvm::Function>(other), true);
    const auto contents = [](const llvm::GlobalValue& global) {
        std::string text;
        if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
            llvm::raw_string_ostream(text) << *variable->getInitializer();
        return text;
    };
    return contents(own) == contents(other);
}

/// What the student's code uses, short of what the exercise has handed out.
Globals usedByStudent(llvm::Module& submission, llvm::Module& exercise, const Harness& harness, const Globals& unseen) {
    std::vector<llvm::Constant*> roots = hiddenRoots(submission);
    std::vector<llvm::Constant*> given;
    for (llvm::GlobalValue& own : submission.global_values()) {
        llvm::GlobalValue* other = exercise.getNamedValue(own.getName());
        if (llvm::is_contained(llvm::map_range(harness.toSolve, bareName), own.getName()))
            roots.push_back(&own);
        else if (other && !other->isDeclaration() && !hasMadeUpName(*other) && !other->hasAppendingLinkage() &&
                 !unseen.contains(other))
            given.push_back(&own);
    }
    return reachableFrom(roots, given);
}

/// Students may have given their own code the names of what their copy lacks. In an exercise for marks, they cannot use
/// what it lacks either, which they could otherwise print or earn points with.
llvm::Error keepFromWithheld(llvm::Module& submission, Snapshot& exercise, const Harness& harness) {
    const Exercise rules = Exercise::of(exercise.annotations().directives);
    const Globals unseen = withheldGlobals(exercise.module(), rules, harness.toSolve, harness.toSolve);
    if (unseen.empty())
        return llvm::Error::success();
    for (llvm::GlobalValue* own : usedByStudent(submission, exercise.module(), harness, unseen)) {
        llvm::GlobalValue* other = exercise.module().getNamedValue(own->getName());
        if (!unseen.contains(other) || other->isDeclaration() || own->hasAppendingLinkage())
            continue;
        const auto isItsReference = [own](const Goal& goal) {
            return goal.as<Refinement>() && bareName(goal.as<Refinement>()->reference) == own->getName();
        };
        if (!rules.isForMarks() &&
            (own->isDeclaration() || isCopyOf(*own, *other) || llvm::any_of(rules.goals, isItsReference)))
            continue;
        if (own->isDeclaration())
            return refuse("The submission uses {0}, which it does not define and the exercise does not give.",
                          nameOf(*own));
        setApart(*own);
    }
    return llvm::Error::success();
}

/// A function of another type than its namesake is no copy of that, but a helper of the student's.
void keepOwnHelpers(llvm::Module& submission, const llvm::Module& exercise, const llvm::StringSet<>& toSolve) {
    for (llvm::Function& own : submission) {
        const llvm::Function* other = exercise.getFunction(own.getName());
        if (other && !own.isDeclaration() && !toSolve.contains(own.getName()) &&
            nameOf(*own.getFunctionType()) != nameOf(*other->getFunctionType()))
            setApart(own);
    }
}

/// What the student's functions use, and the exercise defines in another way.
std::vector<std::string> overruledIn(llvm::Module& submission, const llvm::Module& exercise,
                                     const llvm::StringSet<>& solved) {
    std::vector<llvm::Constant*> roots;
    for (llvm::Function& own : submission) {
        if (solved.contains(own.getName()))
            roots.push_back(&own);
    }
    std::vector<std::string> names;
    for (const llvm::GlobalValue* own : reachableFrom(roots)) {
        const llvm::GlobalValue* other = exercise.getNamedValue(own->getName());
        if (other && !other->isDeclaration() && !hasMadeUpName(*other) && !own->isDeclaration() &&
            !solved.contains(own->getName()) && !isCopyOf(*own, *other))
            names.push_back(nameOf(*own));
    }
    return names;
}

/// The submission's globals that give way to the exercise's, with the names that they had.
using Displaced = std::vector<std::pair<llvm::GlobalValue*, std::string>>;

Displaced makeRoom(llvm::Module& submission, const llvm::Module& given, const llvm::StringSet<>& solved) {
    Displaced displaced;
    for (llvm::GlobalValue& own : submission.global_values()) {
        const std::string name = own.getName().str();
        const llvm::GlobalValue* other = name.empty() ? nullptr : given.getNamedValue(name);
        if (solved.contains(name)) {
            makeLinkable(own);
        } else if (other && other->isDeclaration() && !own.isDeclaration()) {
            // The harness is to get the library's `strcmp`, and not one of the student's.
            setApart(own);
        } else if (other && !other->isDeclaration() && !(hasMadeUpName(*other) && !own.isDeclaration())) {
            displaced.emplace_back(&own, name);
            own.setName("");
        }
    }
    return displaced;
}

} // namespace

llvm::Expected<Fitted> fitIntoHarness(Snapshot& submission, const Harness& harness) {
    const Source exercise = readSource(harness.exercise);
    if (exercise.error)
        return refuse("The exercise cannot be read: {0}", exercise.error->message);
    llvm::Module& module = submission.module();
    if (module.getTargetTriple().empty() && !submission.annotations().statesLayout) {
        module.setTargetTriple(exercise.snapshot->module().getTargetTriple());
        module.setDataLayout(exercise.snapshot->module().getDataLayout());
    }

    Fitted fitted;
    llvm::StringSet<> toSolve;
    llvm::StringSet<> solved;
    for (const std::string& name : llvm::map_range(harness.toSolve, bareName)) {
        toSolve.insert(name);
        if (std::optional<std::string> misfit = misfitOf(name, module, exercise.snapshot->module()))
            fitted.misfits[name] = std::move(*misfit);
        else
            solved.insert(name);
    }
    IRLOOM_TRY(keepFromWithheld(module, *exercise.snapshot, harness));
    keepOwnHelpers(module, exercise.snapshot->module(), toSolve);
    fitted.overruled = overruledIn(module, exercise.snapshot->module(), solved);
    auto given = givenPart(exercise.snapshot->module(), toSolve, module);
    IRLOOM_TRY(given);

    const Displaced displaced = makeRoom(module, **given, solved);
    for (const auto& [own, name] : displaced)
        (*given)->getNamedValue(name)->setLinkage(own->hasAppendingLinkage() ? own->getLinkage()
                                                                             : llvm::GlobalValue::ExternalLinkage);
    const llvm::SmallPtrSet<const llvm::GlobalValue*, 32> students(llvm::from_range,
                                                                   llvm::make_pointer_range(module.global_values()));
    if (llvm::Linker::linkModules(module, std::move(*given)))
        return refuse("The submission cannot be linked with the exercise.");
    for (const llvm::GlobalValue& global : module.global_values()) {
        if (!students.contains(&global))
            fitted.given.insert(&global);
    }

    Globals kept(llvm::from_range, llvm::make_pointer_range(module.global_values()));
    for (const auto& [own, name] : displaced) {
        llvm::GlobalValue* replacement = module.getNamedValue(name);
        if (replacement && replacement->getType() == own->getType())
            own->replaceAllUsesWith(replacement);
        kept.remove(own);
    }
    keepOnly(submission, kept);
    return fitted;
}

void hideHelpers(llvm::Module& submission, const Harness& harness, const Fitted& fitted) {
    for (llvm::GlobalValue& global : submission.global_values()) {
        if (global.isDeclaration() || global.hasAppendingLinkage() || fitted.given.contains(&global) ||
            llvm::is_contained(llvm::map_range(harness.toSolve, bareName), global.getName()))
            continue;
        makeLinkable(global);
        global.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
}

} // namespace irloom
