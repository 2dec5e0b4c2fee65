#include "codegen/worker/diff/StandardOrder.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <span>

namespace irloom {

namespace {

void orderCases(llvm::SwitchInst& choice) {
    // Branch weights go by position.
    if (choice.hasMetadata(llvm::LLVMContext::MD_prof))
        return;
    std::vector<std::pair<llvm::ConstantInt*, llvm::BasicBlock*>> cases;
    for (const auto& each : choice.cases())
        cases.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
    llvm::sort(cases, [](const auto& a, const auto& b) { return a.first->getValue().ult(b.first->getValue()); });
    for (const auto& each : choice.cases()) {
        each.setValue(cases[each.getCaseIndex()].first);
        each.setSuccessor(cases[each.getCaseIndex()].second);
    }
}

void orderEntries(llvm::PHINode& phi, const llvm::DenseMap<const llvm::BasicBlock*, std::size_t>& ranks) {
    std::vector<std::pair<llvm::BasicBlock*, llvm::Value*>> entries;
    for (const auto [block, value] : llvm::zip(phi.blocks(), phi.incoming_values()))
        entries.emplace_back(block, value.get());
    sortStably(entries, [&](const auto& entry) { return ranks.lookup(entry.first); });
    for (unsigned index = 0; index < entries.size(); ++index) {
        phi.setIncomingBlock(index, entries[index].first);
        phi.setIncomingValue(index, entries[index].second);
    }
}

void orderBody(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
        if (auto* choice = llvm::dyn_cast_or_null<llvm::SwitchInst>(block.getTerminator()))
            orderCases(*choice);
    }
    std::vector<llvm::BasicBlock*> blocks;
    llvm::df_iterator_default_set<llvm::BasicBlock*> reached;
    llvm::append_range(blocks, llvm::depth_first_ext(&function.front(), reached));
    const std::size_t reachedCount = blocks.size();
    for (llvm::BasicBlock& block : function) {
        if (!reached.contains(&block))
            blocks.push_back(&block);
    }
    sortStably(std::span(blocks).subspan(reachedCount), &llvm::BasicBlock::getName);
    llvm::DenseMap<const llvm::BasicBlock*, std::size_t> ranks;
    for (const auto [rank, block] : llvm::enumerate(blocks)) {
        ranks[block] = rank;
        if (rank > 0)
            block->moveAfter(blocks[rank - 1]);
    }
    for (llvm::BasicBlock& block : function) {
        for (llvm::PHINode& phi : block.phis())
            orderEntries(phi, ranks);
    }
}

void orderFlags(llvm::NamedMDNode& list) {
    std::vector<llvm::MDNode*> flags(list.op_begin(), list.op_end());
    sortStably(flags, [](const llvm::MDNode* flag) {
        const auto* key =
            flag->getNumOperands() > 1 ? llvm::dyn_cast_or_null<llvm::MDString>(flag->getOperand(1)) : nullptr;
        return key ? key->getString() : llvm::StringRef();
    });
    for (unsigned index = 0; index < flags.size(); ++index)
        list.setOperand(index, flags[index]);
}

} // namespace

void putInStandardOrder(llvm::Module& module) {
    for (llvm::Function& function : module) {
        if (!function.isDeclaration())
            orderBody(function);
    }
    if (llvm::NamedMDNode* flags = module.getModuleFlagsMetadata())
        orderFlags(*flags);
}

} // namespace irloom
