#include "model/edits/surgery/Uses.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace irloom {

namespace {

auto usesOf(llvm::Value& value) {
    return llvm::to_vector(llvm::make_pointer_range(value.uses()));
}

/// A constant expression or aggregate, which cannot be changed in place.
llvm::Constant* asComposite(llvm::User* user) {
    return llvm::isa<llvm::GlobalValue>(user) ? nullptr : llvm::dyn_cast<llvm::Constant>(user);
}

llvm::Metadata* relocated(llvm::Metadata* location, const llvm::Value& from, llvm::Value& to) {
    const auto swapped = [&](llvm::ValueAsMetadata* each) {
        return each->getValue() == &from ? llvm::ValueAsMetadata::get(&to) : each;
    };
    if (const auto* list = llvm::dyn_cast<llvm::DIArgList>(location))
        return llvm::DIArgList::get(to.getContext(), llvm::to_vector(llvm::map_range(list->getArgs(), swapped)));
    auto* single = llvm::dyn_cast<llvm::ValueAsMetadata>(location);
    return single ? swapped(single) : location;
}

void replaceInRecords(Transaction& transaction, llvm::Value& from, llvm::Value& to) {
    llvm::SmallVector<llvm::DbgVariableRecord*> records;
    llvm::findDbgUsers(&from, records);
    for (llvm::DbgVariableRecord* record : records) {
        if (!record->getMarker())
            continue;
        transaction.assign(
            record->getInstruction(), relocated(record->getRawLocation(), from, to),
            [record] { return record->getRawLocation(); },
            [record](llvm::Metadata* location) { record->setRawLocation(location); });
        if (record->isDbgAssign() && record->getAddress() == &from)
            transaction.assign(
                record->getInstruction(), &to, [record] { return record->getAddress(); },
                [record](llvm::Value* address) { record->setAddress(address); });
    }
}

void replaceInMetadata(Transaction& transaction, llvm::Value& from, llvm::Value& to) {
    if (!from.isUsedByMetadata())
        return;
    if (llvm::isa<llvm::Constant>(from)) {
        transaction.perform(nullptr, [first = &from, second = &to]() mutable {
            llvm::ValueAsMetadata::handleRAUW(first, second);
            std::swap(first, second);
        });
        return;
    }
    replaceInRecords(transaction, from, to);
    if (auto* wrapped = llvm::MetadataAsValue::getIfExists(from.getContext(), llvm::ValueAsMetadata::get(&from))) {
        for (llvm::Use* use : usesOf(*wrapped))
            transaction.setOperand(*use, llvm::MetadataAsValue::get(to.getContext(), llvm::ValueAsMetadata::get(&to)));
    }
}

} // namespace

void replaceUses(Transaction& transaction, llvm::Value& from, llvm::Value& to) {
    llvm::ValueToValueMapTy mapping;
    std::vector<llvm::Value*> pending{&from};
    llvm::SmallPtrSet<llvm::Value*, 8> seen;
    while (!pending.empty()) {
        llvm::Value* old = pending.back();
        pending.pop_back();
        if (old != &from)
            mapping[&from] = &to;
        llvm::Value* replacement = old == &from ? &to : llvm::MapValue(old, mapping);
        replaceInMetadata(transaction, *old, *replacement);
        for (llvm::Use* use : usesOf(*old)) {
            if (llvm::Constant* composite = asComposite(use->getUser()); !composite)
                transaction.setOperand(*use, replacement);
            else if (seen.insert(composite).second)
                pending.push_back(composite);
        }
    }
}

void leaveHoles(Transaction& transaction, llvm::Value& value) {
    if (value.getType()->isVoidTy())
        return;
    llvm::Value* poison = llvm::PoisonValue::get(value.getType());
    replaceInMetadata(transaction, value, *poison);
    for (llvm::Use* use : usesOf(value)) {
        if (auto* user = llvm::dyn_cast<llvm::Instruction>(use->getUser())) {
            transaction.setOperand(*use, poison);
            transaction.setMetadata(*user, holeMark, markNode(value.getContext()));
        } else if (llvm::Constant* composite = asComposite(use->getUser())) {
            leaveHoles(transaction, *composite);
        }
    }
}

llvm::Error checkCanLeaveHoles(const llvm::Value& value, llvm::function_ref<bool(const llvm::Value&)> goesToo) {
    std::vector<const llvm::Value*> pending{&value};
    while (!pending.empty()) {
        const llvm::Value* used = pending.back();
        pending.pop_back();
        if (llvm::isa<llvm::Constant>(used) && used->isUsedByMetadata())
            return refuse("Metadata refers to {0}, and cannot be left with a hole. Change it in the text.",
                          nameOf(value));
        for (const llvm::User* user : used->users()) {
            if (goesToo(*user))
                continue;
            if (llvm::isa<llvm::GlobalValue>(user))
                return refuse("The definition of {0} uses {1}. Change or delete that first.", nameOf(*user),
                              nameOf(value));
            if (llvm::isa<llvm::Constant>(user))
                pending.push_back(user);
            else if (value.getType()->isTokenTy())
                return refuse("{0} is a token that {1} needs, and a token cannot be a hole. Delete both together.",
                              nameOf(value), describe(*llvm::cast<llvm::Instruction>(user)));
        }
    }
    return llvm::Error::success();
}

} // namespace irloom
