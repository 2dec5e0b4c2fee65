#include "model/text/splice/ImpliedAlignments.h"

#include "model/core/Platform.h"
#include "model/text/Scanner.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

template <class Access>
void realign(const TextWriter& writer, Access& access, llvm::Align alignment) {
    if (access.getAlign() != alignment)
        writer.perform(
            [&access, alignment]() mutable { access.setAlignment(std::exchange(alignment, access.getAlign())); });
}

/// As LLParser chooses it.
void giveDefaultAlignment(const TextWriter& writer, llvm::Instruction& instruction, const llvm::DataLayout& layout) {
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        realign(writer, *slot, layout.getPrefTypeAlign(slot->getAllocatedType()));
    else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        realign(writer, *load, layout.getABITypeAlign(load->getType()));
    else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        realign(writer, *store, layout.getABITypeAlign(store->getValueOperand()->getType()));
    else if (auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
        realign(writer, *swap, llvm::Align(layout.getTypeStoreSize(swap->getCompareOperand()->getType())));
    else if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
        realign(writer, *update, llvm::Align(layout.getTypeStoreSize(update->getType())));
}

} // namespace

std::string layoutOfText(const Snapshot& snapshot) {
    const llvm::Module& module = snapshot.module();
    return layoutForParsing(module.getTargetTriple().str(),
                            snapshot.annotations().statesLayout ? module.getDataLayoutStr() : "");
}

void followImpliedAlignments(const TextWriter& writer) {
    const llvm::DataLayout layout(layoutOfText(writer.snapshot()));
    for (const TextItem& item : writer.items()) {
        for (std::size_t part = 1; part < item.partCount(); ++part) {
            auto* instruction = llvm::dyn_cast_or_null<llvm::Instruction>(writer.snapshot().find(item.part(part).id));
            if (instruction &&
                llvm::none_of(scan(item.codeOf(part)), [](const Token& token) { return token.is("align"); }))
                giveDefaultAlignment(writer, *instruction, layout);
        }
    }
}

} // namespace irloom
