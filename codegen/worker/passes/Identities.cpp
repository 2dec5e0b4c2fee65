#include "codegen/worker/passes/Identities.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

void forEachPart(llvm::Module& module, llvm::function_ref<void(llvm::Value&)> visit) {
    llvm::for_each(module.global_values(), visit);
    for (llvm::Function& function : module) {
        llvm::for_each(function.args(), visit);
        llvm::for_each(function, visit);
        llvm::for_each(llvm::instructions(function), visit);
    }
}

unsigned countParts(llvm::Module& module) {
    unsigned count = 0;
    forEachPart(module, [&count](const llvm::Value&) { ++count; });
    return count;
}

} // namespace

Identities::Identities(const Snapshot& snapshot) : m_ids(countParts(snapshot.module())) {
    forEachPart(snapshot.module(), [&](const llvm::Value& part) {
        m_ids[&part] = snapshot.idOf(&part);
        m_last = std::max(m_last, snapshot.idOf(&part).number());
    });
    m_lastOriginal = m_last;
}

ValueId Identities::idOf(const llvm::Value& value) {
    ValueId& id = m_ids[&value];
    if (!id)
        id = ValueId(++m_last);
    return id;
}

void Identities::rebind(Snapshot& snapshot) {
    snapshot.ids().clear();
    forEachPart(snapshot.module(), [&](llvm::Value& part) { snapshot.ids().bind(idOf(part), part); });
}

} // namespace irloom
