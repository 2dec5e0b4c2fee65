#include "codegen/common/Division.h"
#include "codegen/jobs/ExamineJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/run/Arguments.h"
#include "codegen/worker/run/Harness.h"
#include "codegen/worker/run/Pruning.h"
#include "model/core/Names.h"
#include "model/exercise/ArraysLeft.h"
#include "model/exercise/OpcodeUse.h"
#include "model/exercise/Withheld.h"
#include "model/query/FindFunction.h"
#include "model/query/Reachable.h"

namespace irloom {

namespace {

std::optional<Shortfall> unsoundnessOf(const Source& source) {
    const std::vector<Diagnostic> problems = problemsOf(source);
    auto first = llvm::find_if(problems, [](const Diagnostic& each) { return each.severity == Severity::Error; });
    if (first == problems.end())
        first = llvm::find_if(problems, isUnfinished);
    return first == problems.end() ? std::nullopt : std::optional(Shortfall{first->message, first->location});
}

std::vector<llvm::Constant*> functionsNamed(llvm::ArrayRef<std::string> names, const llvm::Module& module) {
    std::vector<llvm::Constant*> functions;
    for (const std::string& name : names) {
        if (llvm::Function* function = module.getFunction(bareName(name)))
            functions.push_back(function);
    }
    return functions;
}

/// In a file that is its own exercise, what the functions to solve do not use is taken for the teacher's.
OpcodeUse::Given givenBeside(llvm::ArrayRef<std::string> toSolve, llvm::Module& module) {
    OpcodeUse::Given given;
    const Globals solution = reachableFrom(functionsNamed(toSolve, module));
    for (llvm::GlobalValue& global : module.global_values()) {
        if (!toSolve.empty() && !solution.contains(&global))
            given.insert(&global);
    }
    return given;
}

/// In such a file, so is what only the references use.
void addReferences(const Exercise& exercise, llvm::Module& module, OpcodeUse::Given& given) {
    std::vector<std::string> references;
    std::vector<std::string> subjects;
    for (const Goal& goal : exercise.goals) {
        if (const auto* refinement = goal.as<Refinement>()) {
            references.push_back(refinement->reference);
            subjects.push_back(refinement->function);
        }
    }
    const Globals solution = reachableFrom(functionsNamed(subjects, module));
    for (llvm::GlobalValue* global : reachableFrom(functionsNamed(references, module))) {
        if (!solution.contains(global))
            given.insert(global);
    }
}

/// Why an exercise cannot have this goal.
std::optional<Shortfall> flawOf(const Refinement& goal, llvm::Module& module, llvm::ArrayRef<std::string> toSolve) {
    llvm::Expected<llvm::Function*> reference = findDefinition(module, goal.reference, "compare with");
    if (!reference)
        return Shortfall{llvm::toString(reference.takeError())};
    const llvm::Function* function = module.getFunction(bareName(goal.function));
    if (function && function->getFunctionType() != (*reference)->getFunctionType())
        return Shortfall{sentence("{0} and {1} have different types.", goal.function, goal.reference)};
    if (llvm::is_contained(functionsNamed(toSolve, module), *reference))
        return Shortfall{sentence("{0} is the reference, and so cannot be for the student to write.", goal.reference)};
    return std::nullopt;
}

/// Why a call would give its points to any submission, as it does once an optimiser has inlined the solution.
std::optional<Shortfall> whyFreePoints(const Goal& goal, llvm::Module& module, const Exercise& exercise,
                                       llvm::ArrayRef<std::string> toSolve) {
    const auto* call = goal.as<Expectation>();
    if (!call || goal.worth == 0 || !exercise.isForMarks() || !module.getFunction(bareName(call->function)))
        return std::nullopt;
    std::vector<llvm::Constant*> roots = hiddenRoots(module);
    roots.push_back(module.getFunction(bareName(call->function)));
    for (llvm::GlobalValue& global : module.global_values()) {
        if (mentionsName(call->call(), nameOf(global)))
            roots.push_back(&global);
    }
    const auto mayBeStudents = [&](const llvm::GlobalValue* global) {
        return llvm::is_contained(llvm::map_range(toSolve, bareName), global->getName()) ||
               (!exercise.links.empty() && global->isDeclaration() && !global->getName().starts_with("llvm."));
    };
    if (llvm::any_of(reachableFrom(roots), mayBeStudents))
        return std::nullopt;
    return Shortfall{sentence("{0} calls none of the functions to solve, so an empty submission would get its points. "
                              "If they were inlined, compile the exercise with -O0. If it is meant so, write worth 0.",
                              call->function)};
}

/// A function that a goal's call needs is missed in that goal.
std::optional<Shortfall> misfitOutside(const Globals& called, const Fitted& fitted, llvm::ArrayRef<std::string> calls) {
    for (const auto& [name, reason] : fitted.misfits) {
        const auto isIt = [&name](const llvm::GlobalValue* global) { return global->getName() == name; };
        if (llvm::none_of(called, isIt) && !llvm::is_contained(calls, spell('@', name)))
            return Shortfall{reason};
    }
    return std::nullopt;
}

std::optional<Shortfall> shortfallOf(const Goal& goal, const OpcodeUse& use, const Source& source) {
    if (const auto* rule = goal.as<OpcodeRule>()) {
        const std::optional<Breach> breach = use.breachOf(*rule);
        if (!breach)
            return std::nullopt;
        return Shortfall{breach->message, source.map.locationOf(source.snapshot->idOf(breach->culprit))};
    }
    const auto* call = goal.as<Expectation>();
    llvm::Function* function = call ? source.snapshot->module().getFunction(bareName(call->function)) : nullptr;
    if (!function)
        return std::nullopt;
    Arguments arguments;
    if (!takesCommandLine(*function)) {
        if (llvm::Error mismatch = typedArguments(*function, call->arguments, Engine::Step).moveInto(arguments))
            return Shortfall{llvm::toString(std::move(mismatch))};
    }
    std::vector<std::string> arrays;
    for (const llvm::GlobalVariable* buffer : llvm::map_range(llvm::make_pointee_range(arguments), bufferOf))
        arrays.push_back(buffer ? bufferText(*buffer, [](llvm::Type&, std::uint64_t) { return "0"; }) : "");
    const std::optional<std::string> flaw = flawOfLeaves(*call, arrays);
    return flaw ? std::optional(Shortfall{*flaw}) : std::nullopt;
}

void examine(const ExamineJob& job, const Source& source, Examination& found) {
    llvm::Module& module = source.snapshot->module();
    Fitted fitted;
    const Exercise own = Exercise::of(source.snapshot->annotations().directives);
    if (!job.harness) {
        if (llvm::Error error = studentsFunctions(module, own).moveInto(found.toSolve))
            found.ambiguity = llvm::toString(std::move(error));
        fitted.given = givenBeside(own.toSolve, module);
        addReferences(own, module, fitted.given);
    } else if (llvm::Error error = fitIntoHarness(*source.snapshot, *job.harness).moveInto(fitted)) {
        found = {.unsoundness = Shortfall{llvm::toString(std::move(error))}};
        return;
    }
    found.overruled = fitted.overruled;
    std::vector<std::string> calls;
    for (const Goal& goal : Exercise::of(job.goals).goals) {
        if (!goal.subject().empty())
            calls.push_back(goal.subject());
    }
    const std::vector<llvm::Constant*> called = functionsNamed(calls, module);
    if (!found.unsoundness)
        found.unsoundness = misfitOutside(reachableFrom(called), fitted, calls);
    std::vector<const llvm::Function*> entries;
    llvm::append_range(entries, llvm::map_range(called, llvm::CastTo<llvm::Function>));
    const OpcodeUse use(module, entries, fitted.given);
    for (const std::string& directive : job.goals) {
        const Goal goal = Goal::parse(directive).value_or(Goal());
        const auto* refinement = goal.as<Refinement>();
        found.shortfalls.push_back(refinement ? flawOf(*refinement, module, found.toSolve)
                                              : shortfallOf(goal, use, source));
        if (!found.shortfalls.back() && !found.toSolve.empty())
            found.shortfalls.back() = whyFreePoints(goal, module, own, found.toSolve);
    }
}

} // namespace

void perform(const ExamineJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    Examination found{.isReadable = !source.error, .unsoundness = unsoundnessOf(source)};
    if (found.isReadable)
        examine(job, source, found);
    channel.reply<ExamineJob>(found);
}

} // namespace irloom
