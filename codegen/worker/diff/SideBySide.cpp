#include "codegen/worker/diff/SideBySide.h"

#include "codegen/jobs/Wire.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/diff/Alignment.h"
#include "codegen/worker/passes/Freezer.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

namespace irloom {

namespace {

/// Without numbers, and only as deep as a line has room for.
std::string sketchOf(const llvm::Metadata* metadata, int depth) {
    constexpr std::size_t mostOperands = 8;
    if (const auto* text = llvm::dyn_cast_or_null<llvm::MDString>(metadata))
        return spell('!', text->getString()).substr(1);
    if (const auto* constant = llvm::dyn_cast_or_null<llvm::ConstantAsMetadata>(metadata))
        return nameOf(*constant->getValue());
    const auto* tuple = llvm::dyn_cast_or_null<llvm::MDTuple>(metadata);
    if (!tuple || depth == 0)
        return "_";
    std::vector<std::string> parts;
    for (const llvm::MDOperand& operand : tuple->operands().take_front(mostOperands)) {
        if (operand != tuple)
            parts.push_back(sketchOf(operand, depth - 1));
    }
    return "{" + llvm::join(parts, ", ") + "}";
}

/// What a graph leaves out of a line, but for debug info.
std::string hiddenPartsOf(const llvm::Instruction& instruction, llvm::ArrayRef<llvm::StringRef> kindNames) {
    std::vector<std::string> parts;
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call && call->getAttributes().hasFnAttrs())
        parts.push_back(call->getAttributes().getFnAttrs().getAsString());
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
    instruction.getAllMetadataOtherThanDebugLoc(attachments);
    for (const auto& [kind, node] : attachments) {
        if (kind != llvm::LLVMContext::MD_DIAssignID)
            parts.push_back(spell('!', kindNames[kind]) + " " + sketchOf(node, 2));
    }
    llvm::sort(parts);
    return llvm::join(parts, ", ");
}

struct ShownFunction {
    std::optional<FrozenFunction> code;
    /// For each line in order. None for the globals.
    std::vector<std::string> hiddenParts;

    std::vector<FrozenLine*> lines() {
        std::vector<FrozenLine*> all;
        for (FrozenBlock& block : code->blocks)
            llvm::append_range(all, llvm::make_pointer_range(block.lines));
        return all;
    }
    std::string bytes() const { return code ? wire::encode(*code) : ""; }
};

class ShownModule {
public:
    explicit ShownModule(const std::string& bytes)
        : m_source(readSource(bytes)), m_identities(*m_source.snapshot), m_freezer(module(), &m_identities) {
        m_source.snapshot->annotations().localNumbers.clear();
        module().getMDKindNames(m_kindNames);
        for (const llvm::Function& function : module()) {
            if (!function.isDeclaration())
                m_functions[nameOf(function)] = &function;
        }
    }

    const llvm::Module& module() const { return m_source.snapshot->module(); }

    ShownFunction show(const std::string& name) {
        if (name == globalsName)
            return {wire::decode<FrozenFunction>(m_freezer.freezeGlobals().bytes)};
        const llvm::Function* function = m_functions.lookup(name);
        if (!function)
            return {};
        ShownFunction shown{wire::decode<FrozenFunction>(m_freezer.freeze(*function).bytes)};
        for (const llvm::Instruction& instruction : llvm::instructions(function))
            shown.hiddenParts.push_back(hiddenPartsOf(instruction, m_kindNames));
        return shown;
    }

private:
    Source m_source;
    Identities m_identities;
    Freezer m_freezer;
    llvm::SmallVector<llvm::StringRef> m_kindNames;
    llvm::StringMap<const llvm::Function*> m_functions;
};

/// Where the hidden parts of a line differ, each side gets its own as a comment.
void spellOutHiddenParts(ShownFunction& before, ShownFunction& after) {
    std::unordered_map<InstructionId, std::pair<FrozenLine*, const std::string*>> formers;
    for (const auto [line, parts] : llvm::zip(before.lines(), before.hiddenParts))
        formers[line->id] = {line, &parts};
    const auto spellOut = [](FrozenLine& line, const std::string& parts) {
        line.text += parts.empty() ? "" : " ; " + parts;
    };
    for (const auto [line, parts] : llvm::zip(after.lines(), after.hiddenParts)) {
        if (const auto former = formers.find(line->id); former != formers.end() && *former->second.second != parts) {
            spellOut(*former->second.first, *former->second.second);
            spellOut(*line, parts);
        }
    }
}

} // namespace

PassTimeline timelineOf(const DiffJob& job, const ModuleDifference& difference) {
    using enum ItemDifference::Change;
    ShownModule before(job.before);
    ShownModule after(job.after);
    PassTimeline timeline{.instructionsBefore = before.module().getInstructionCount(),
                          .instructionsAfter = after.module().getInstructionCount()};
    PassStep& step = timeline.steps.emplace_back();
    std::vector<ItemDifference> shown = difference.functions;
    if (!difference.globals.empty())
        shown.push_back({std::string(globalsName)});
    for (const ItemDifference& each : shown) {
        ShownFunction former = each.change == Added ? ShownFunction() : before.show(each.name);
        ShownFunction present = each.change == Removed ? ShownFunction() : after.show(each.name);
        if (former.code && present.code) {
            alignIds(*former.code, *present.code);
            spellOutHiddenParts(former, present);
        }
        timeline.originals.push_back({each.name, former.bytes()});
        step.changes.push_back({each.name, present.bytes(), !former.code});
    }
    return timeline;
}

} // namespace irloom
