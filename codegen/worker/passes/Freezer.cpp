#include "codegen/worker/passes/Freezer.h"

#include "codegen/jobs/PassTimeline.h"
#include "codegen/jobs/Wire.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/listing/Lister.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Spelling.h"

namespace irloom {

namespace {

/// Of a global: an initializer can run to megabytes.
constexpr std::size_t longestLine = 400;

std::vector<FrozenPort> portsOf(const llvm::BasicBlock& block,
                                const llvm::DenseMap<const llvm::BasicBlock*, int>& indices) {
    std::vector<FrozenPort> ports;
    for (const auto [index, successor] : llvm::enumerate(llvm::successors(&block))) {
        const PortListing port = portOf(block.back(), index, indices.lookup(successor));
        ports.push_back({port.target, port.kind, port.label.toStdString()});
    }
    return ports;
}

/// It leaves out LLVM's `; preds` comments, which follow the order of use lists.
llvm::hash_code digestOf(const PrintedFunction& printed) {
    llvm::hash_code digest = llvm::hash_value(printed.header);
    for (const PrintedBlock& block : printed.blocks) {
        digest = llvm::hash_combine(digest, block.label);
        for (const PrintedInstruction& each : block.instructions)
            digest = llvm::hash_combine(digest, each.text, llvm::hash_combine_range(each.records));
    }
    return digest;
}

} // namespace

Freezer::Freezer(const llvm::Module& module, Identities* identities)
    : m_module(module), m_identities(identities), m_slots(&module, /*ShouldInitializeAllMetadata=*/false),
      m_emptyModule("", module.getContext()),
      m_hasUnnamedStructs(!Snapshot::of(&module)->numbering().unnamedStructs.empty()) {
    m_emptyModule.setDataLayout(module.getDataLayout());
    // Asking for one number makes the tracker walk the module, while all is still in it.
    markNode(module.getContext())->printAsOperand(llvm::nulls(), m_slots);
}

std::string Freezer::print(const llvm::GlobalValue& global) {
    // Only its own module can number a struct that has no name.
    return printAlone(global, m_slots, m_hasUnnamedStructs ? nullptr : &m_emptyModule);
}

Freezer::Frozen Freezer::freeze(const llvm::Function& function) {
    const std::string text = print(function);
    llvm::StringRef rest = text;
    const PrintedFunction printed = cutFunction(rest, function);
    const llvm::hash_code digest = llvm::hash_combine(digestOf(printed), function.getAttributes().getRawPointer());
    if (!m_identities)
        return {wire::encode(FrozenFunction()), digest, function.getInstructionCount()};
    llvm::DenseMap<const llvm::BasicBlock*, int> indices;
    for (const auto [index, block] : llvm::enumerate(function))
        indices[&block] = static_cast<int>(index);
    FrozenFunction frozen{printed.attributes.str(), printed.header.drop_back(2).str()};
    const LocalNames names(function);
    for (const PrintedBlock& block : printed.blocks) {
        frozen.blocks.push_back({.id = m_identities->idOf(*block.block).as<BlockId>(),
                                 .name = names(*block.block).substr(1),
                                 .ports = portsOf(*block.block, indices)});
        for (const PrintedInstruction& each : block.instructions)
            frozen.blocks.back().lines.push_back(
                {m_identities->idOf(*each.instruction).as<InstructionId>(), each.text.ltrim().str()});
    }
    return {wire::encode(frozen), digest, function.getInstructionCount()};
}

Freezer::Frozen Freezer::freezeGlobals() {
    FrozenBlock block{BlockId(std::numeric_limits<std::uint32_t>::max()), std::string(globalsName)};
    llvm::hash_code digest{};
    for (const llvm::GlobalValue& global : m_module.global_values()) {
        const auto* function = llvm::dyn_cast<llvm::Function>(&global);
        // A pass on the call graph leaves such a shell of a function that it has replaced.
        if (function && (!function->isDeclaration() || function->hasLocalLinkage()))
            continue;
        const std::string text = print(global);
        digest = llvm::hash_combine(digest, text);
        if (!m_identities)
            continue;
        llvm::StringRef rest = text;
        const llvm::StringRef line = function ? cutFunction(rest, *function).header : rest.trim();
        block.lines.push_back({m_identities->idOf(global).as<InstructionId>(), line.take_front(longestLine).str()});
    }
    return {wire::encode(FrozenFunction{.header = "; Variables, aliases and declarations", .blocks = {block}}), digest};
}

} // namespace irloom
