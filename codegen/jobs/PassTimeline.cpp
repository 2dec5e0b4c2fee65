#include "codegen/jobs/PassTimeline.h"

#include "codegen/jobs/Wire.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringSet.h>

namespace irloom {

namespace {

const FunctionVersion* findIn(const std::vector<FunctionVersion>& versions, std::string_view name) {
    const auto found = std::ranges::find(versions, name, &FunctionVersion::name);
    return found == versions.end() ? nullptr : &*found;
}

} // namespace

const FunctionVersion* PassStep::changeOf(std::string_view name) const {
    return findIn(changes, name);
}

FrozenFunction FunctionVersion::thawed() const {
    return wire::decode<FrozenFunction>(bytes).value_or(FrozenFunction());
}

const GeneratedFunction* PassTimeline::generatedFor(std::string_view name) const {
    const auto found =
        std::ranges::find_if(generated, [name](const GeneratedFunction& each) { return each.input.name == name; });
    return found == generated.end() ? nullptr : &*found;
}

FrozenFunction PassTimeline::functionBefore(std::size_t index, std::string_view name) const {
    const auto isGenerating = [name](const PassStep& step) { return step.isOfCodeGenerator && step.changeOf(name); };
    const bool isFirst =
        isGenerating(steps[index]) && llvm::none_of(llvm::ArrayRef(steps).take_front(index), isGenerating);
    const GeneratedFunction* function = isFirst ? generatedFor(name) : nullptr;
    return function ? function->input.thawed() : functionAfter(index, name);
}

FrozenFunction PassTimeline::functionAfter(std::size_t stepCount, std::string_view name) const {
    const FunctionVersion* version = nullptr;
    while (!version && stepCount > 0)
        version = steps[--stepCount].changeOf(name);
    if (!version)
        version = findIn(originals, name);
    return version ? version->thawed() : FrozenFunction();
}

std::vector<std::string> PassTimeline::changedFunctions() const {
    llvm::StringSet<> seen;
    std::vector<std::string> names;
    for (const PassStep& step : steps) {
        for (const FunctionVersion& change : step.changes) {
            if (seen.insert(change.name).second)
                names.push_back(change.name);
        }
    }
    return names;
}

std::string PassTimeline::summary() const {
    if (steps.empty())
        return sentence("Nothing changed in {0}.", counted(passesRun, "pass run"));
    return sentence("{0} of {1} changed something: from {2} to {3}.", steps.size(), counted(passesRun, "pass run"),
                    instructionsBefore,
                    counted(instructionsAfter, target.empty() ? "instruction" : "machine instruction"));
}

} // namespace irloom
