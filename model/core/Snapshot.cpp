#include "model/core/Snapshot.h"

#include "model/core/Numbering.h"
#include "model/core/Platform.h"

#include <mutex>

namespace irloom {

namespace {

/// Large files are read on other threads.
struct Registry {
    std::mutex mutex;
    llvm::DenseMap<const llvm::Module*, const Snapshot*> snapshots;
};

Registry& registry() {
    static auto* const instance = new Registry;
    return *instance;
}

} // namespace

Snapshot::Snapshot()
    : m_context(std::make_unique<llvm::LLVMContext>()), m_module(std::make_unique<llvm::Module>("", *m_context)),
      m_numbering(std::make_unique<Numbering>(*m_module)) {
    // LLVM's default handler prints, and exits on an error.
    m_context->setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
    m_module->setDataLayout(impliedLayout({}));
    const std::scoped_lock lock(registry().mutex);
    registry().snapshots[m_module.get()] = this;
}

Snapshot::~Snapshot() {
    const std::scoped_lock lock(registry().mutex);
    registry().snapshots.erase(m_module.get());
}

const Snapshot* Snapshot::of(const llvm::Module* module) {
    const std::scoped_lock lock(registry().mutex);
    return registry().snapshots.lookup(module);
}

FunctionId Snapshot::functionOf(ValueId id) const {
    const llvm::Value* value = find(id);
    return value ? idOf(enclosingFunction(*value)) : FunctionId();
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
