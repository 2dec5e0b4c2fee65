#include "model/core/Snapshot.h"

#include "model/core/Platform.h"

#include <llvm/IR/ModuleSlotTracker.h>

namespace irloom {

Snapshot::Snapshot()
    : m_context(std::make_unique<llvm::LLVMContext>()), m_module(std::make_unique<llvm::Module>("", *m_context)) {
    // LLVM's default handler prints, and exits on an error.
    m_context->setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
    m_module->setDataLayout(impliedLayout({}));
}

Snapshot::~Snapshot() = default;

FunctionId Snapshot::functionOf(ValueId id) const {
    const llvm::Value* value = find(id);
    return value ? idOf(enclosingFunction(*value)) : FunctionId();
}

llvm::ModuleSlotTracker& Snapshot::slotTracker() const {
    if (!m_slotTracker)
        m_slotTracker = std::make_unique<llvm::ModuleSlotTracker>(m_module.get());
    return *m_slotTracker;
}

void Snapshot::resetSlotTracker() const {
    m_slotTracker.reset();
}

llvm::Value* Snapshot::findAttached(ValueId id) const {
    llvm::Value* value = m_ids.valueOf(id);
    if (!value)
        return nullptr;
    const auto* global =
        llvm::isa<llvm::GlobalValue>(value) ? llvm::cast<llvm::GlobalValue>(value) : enclosingFunction(*value);
    return global && global->getParent() ? value : nullptr;
}

llvm::Function* enclosingFunction(const llvm::Value& value) {
    const llvm::Function* function = llvm::dyn_cast<llvm::Function>(&value);
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value))
        function = instruction->getParent() ? instruction->getFunction() : nullptr;
    else if (const auto* block = llvm::dyn_cast<llvm::BasicBlock>(&value))
        function = block->getParent();
    else if (const auto* argument = llvm::dyn_cast<llvm::Argument>(&value))
        function = argument->getParent();
    return const_cast<llvm::Function*>(function);
}

} // namespace irloom
