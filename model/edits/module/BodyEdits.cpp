#include "model/edits/module/BodyEdits.h"

#include "model/edits/module/FunctionProperties.h"
#include "model/edits/module/Linkage.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace irloom {

namespace {

using Attachments = llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>>;

/// A declaration and a definition take different kinds of `!dbg` and `!prof`.
void clearAttachments(Transaction& transaction, llvm::Function& function) {
    transaction.perform(&function, [&function, held = Attachments()]() mutable {
        Attachments former;
        function.getAllMetadata(former);
        function.clearMetadata();
        for (const auto& [kind, node] : std::exchange(held, former))
            function.addMetadata(kind, *node);
    });
}

std::vector<llvm::BlockAddress*> blockAddressesOf(const llvm::Function& function) {
    std::vector<llvm::BlockAddress*> addresses;
    for (const llvm::BasicBlock& block : function) {
        if (llvm::BlockAddress* address = llvm::BlockAddress::lookup(&block))
            addresses.push_back(address);
    }
    return addresses;
}

class FunctionCopier {
public:
    FunctionCopier(Transaction& transaction, llvm::Function& original)
        : m_transaction(transaction), m_snapshot(transaction.snapshot()), m_original(original),
          m_copy(
              *llvm::Function::Create(original.getFunctionType(), original.getLinkage(), original.getAddressSpace())) {}

    llvm::Function& copy() {
        copyHeader();
        for (const llvm::BasicBlock& block : m_original)
            copyBlock(block);
        for (llvm::Instruction& instruction : llvm::instructions(m_copy))
            llvm::RemapInstruction(&instruction, m_copies, llvm::RF_NoModuleLevelChanges);
        return m_copy;
    }

private:
    void copyHeader() {
        m_copy.copyAttributesFrom(&m_original);
        m_copy.setName(freeGlobalName(m_snapshot.module(), m_original.getName().str() + ".copy"));
        m_transaction.add(m_copy, m_snapshot.module().getFunctionList().getNextNode(m_original));
        copyComments(m_original, m_copy);
        for (const auto [from, to] : llvm::zip_equal(m_original.args(), m_copy.args())) {
            to.setName(from.getName());
            m_copies[&from] = &to;
        }
    }

    void copyBlock(const llvm::BasicBlock& from) {
        llvm::BasicBlock& to = *llvm::BasicBlock::Create(from.getContext(), from.getName());
        m_transaction.add(to, m_copy, nullptr);
        m_copies[&from] = &to;
        copyComments(from, to);
        if (const llvm::BlockAddress* address = llvm::BlockAddress::lookup(&from))
            m_copies[address] = llvm::BlockAddress::get(&to);
        const auto& places = m_snapshot.annotations().places;
        if (const auto place = places.find(m_snapshot.idOf(&from)); place != places.end())
            m_transaction.setPlace(m_snapshot.idOf(&to), place->second);
        for (const llvm::Instruction& instruction : from)
            copyInstruction(instruction, to);
    }

    void copyInstruction(const llvm::Instruction& from, llvm::BasicBlock& block) {
        llvm::Instruction& to = *from.clone();
        to.setName(from.getName());
        to.setDebugLoc({});
        to.setMetadata(llvm::LLVMContext::MD_DIAssignID, nullptr);
        m_transaction.add(to, block, nullptr);
        m_copies[&from] = &to;
        copyComments(from, to);
    }

    void copyComments(const llvm::Value& from, const llvm::Value& to) {
        if (const Comments& comments = m_snapshot.annotations().commentsOn(m_snapshot.idOf(&from)); !comments.empty())
            m_transaction.setComments(m_snapshot.idOf(&to), comments);
    }

    Transaction& m_transaction;
    const Snapshot& m_snapshot;
    llvm::Function& m_original;
    llvm::Function& m_copy;
    llvm::ValueToValueMapTy m_copies;
};

} // namespace

llvm::Error AddBody::check(const Snapshot& snapshot) const {
    auto found = lookUp(snapshot, function);
    IRLOOM_TRY(found);
    if (found->isIntrinsic())
        return refuse("LLVM itself implements {0}.", nameOf(*found));
    return found->empty() ? llvm::Error::success() : refuse("{0} already has a body.", nameOf(*found));
}

llvm::Expected<ValueId> AddBody::perform(Transaction& transaction) const {
    llvm::Function& owner = *transaction.snapshot().find(function);
    addOpenBlock(transaction, owner, "entry");
    clearAttachments(transaction, owner);
    followDefinition(transaction, owner);
    return function;
}

llvm::Error RemoveBody::check(const Snapshot& snapshot) const {
    auto found = lookUp(snapshot, function);
    IRLOOM_TRY(found);
    if (found->empty())
        return refuse("{0} has no body.", nameOf(*found));
    for (const llvm::BlockAddress* address : blockAddressesOf(*found))
        IRLOOM_TRY(
            checkCanLeaveHoles(*address, [&](const llvm::Value& user) { return enclosingFunction(user) == &*found; }));
    return llvm::Error::success();
}

llvm::Expected<ValueId> RemoveBody::perform(Transaction& transaction) const {
    llvm::Function& owner = *transaction.snapshot().find(function);
    const std::vector<llvm::BlockAddress*> addresses = blockAddressesOf(owner);
    while (!owner.empty())
        transaction.remove(owner.back());
    for (llvm::BlockAddress* address : addresses)
        leaveHoles(transaction, *address);
    clearPersonality(transaction, owner);
    clearAttachments(transaction, owner);
    followDefinition(transaction, owner);
    return function;
}

llvm::Error DuplicateFunction::check(const Snapshot& snapshot) const {
    auto found = lookUp(snapshot, function);
    IRLOOM_TRY(found);
    return found->isIntrinsic() ? refuse("An intrinsic cannot be duplicated.") : llvm::Error::success();
}

llvm::Expected<ValueId> DuplicateFunction::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    return snapshot.idOf(&FunctionCopier(transaction, *snapshot.find(function)).copy());
}

} // namespace irloom
