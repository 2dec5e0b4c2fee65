#include "model/edits/module/StructEdits.h"

#include "model/edits/surgery/Lookup.h"
#include "model/reading/Reader.h"
#include "model/text/splice/ItemMerge.h"
#include "model/text/splice/Mentions.h"

namespace irloom {

namespace {

llvm::Expected<llvm::StructType*> findStruct(const Snapshot& snapshot, const std::string& name) {
    llvm::StructType* type = llvm::StructType::getTypeByName(snapshot.context(), name);
    if (!llvm::is_contained(snapshot.annotations().structs, type))
        return refuse("The module has no type {0}.", spell('%', name));
    return type;
}

llvm::Error checkFreeName(const Snapshot& snapshot, const std::string& name) {
    if (name.empty())
        return refuse("Give it a name.");
    IRLOOM_TRY(checkSpelling(name));
    if (llvm::StructType::getTypeByName(snapshot.context(), name))
        return refuse("The module already has a type {0}.", spell('%', name));
    return llvm::Error::success();
}

/// A type lives as long as its context, so one that leaves the module gives up its name.
void setName(Transaction& transaction, llvm::StructType* type, const std::string& name) {
    transaction.assign(
        nullptr, name, [type] { return type->getName().str(); },
        [type](const std::string& held) { type->setName(held); });
}

bool holds(const llvm::Type* whole, const llvm::Type* part) {
    return llvm::any_of(whole->subtypes(), [part](const llvm::Type* each) {
        const auto* record = llvm::dyn_cast<llvm::StructType>(each);
        return each == part || (!(record && record->hasName()) && holds(each, part));
    });
}

} // namespace

llvm::Error AddStruct::check(const Snapshot& snapshot) const {
    return checkFreeName(snapshot, name);
}

llvm::Expected<ValueId> AddStruct::perform(Transaction& transaction) const {
    llvm::StructType* type = llvm::StructType::create(transaction.snapshot().context());
    if (body)
        type->setBody(body->elements(), body->isPacked());
    setName(transaction, type, name);
    auto structs = transaction.snapshot().annotations().structs;
    structs.push_back(type);
    transaction.annotate(&Annotations::structs, std::move(structs));
    return ValueId();
}

llvm::Error RenameStruct::check(const Snapshot& snapshot) const {
    IRLOOM_TRY(findStruct(snapshot, name));
    return newName == name ? llvm::Error::success() : checkFreeName(snapshot, newName);
}

llvm::Expected<ValueId> RenameStruct::perform(Transaction& transaction) const {
    if (newName != name)
        setName(transaction, llvm::cantFail(findStruct(transaction.snapshot(), name)), newName);
    return ValueId();
}

llvm::Error DeleteStruct::check(const Snapshot& snapshot) const {
    auto type = findStruct(snapshot, name);
    IRLOOM_TRY(type);
    for (const llvm::StructType* other : snapshot.annotations().structs) {
        if (holds(other, *type))
            return refuse("{0} has a field of type {1}. Change or delete that first.", nameOf(*other), nameOf(**type));
    }
    if (llvm::is_contained(snapshot.module().getIdentifiedStructTypes(), *type))
        return refuse("{0} is in use. Change or delete what has that type first.", nameOf(**type));
    for (const TextItem& item : snapshot.text().items()) {
        if (item.type != *type && !mentionsOfStruct(snapshot, item, name).empty())
            return refuse("The text of {0} still names {1}. Change that first.", item.key, nameOf(**type));
    }
    return llvm::Error::success();
}

llvm::Expected<ValueId> DeleteStruct::perform(Transaction& transaction) const {
    llvm::StructType* type = llvm::cantFail(findStruct(transaction.snapshot(), name));
    setName(transaction, type, "");
    auto structs = transaction.snapshot().annotations().structs;
    std::erase(structs, type);
    transaction.annotate(&Annotations::structs, std::move(structs));
    return ValueId();
}

llvm::StructType* bodyOf(const llvm::StructType& type) {
    return type.isOpaque() ? nullptr : llvm::StructType::get(type.getContext(), type.elements(), type.isPacked());
}

llvm::Expected<std::string> textWithBody(const Snapshot& snapshot, const std::string& name, llvm::StructType* body) {
    auto type = findStruct(snapshot, name);
    IRLOOM_TRY(type);
    std::string text;
    for (const TextItem& item : snapshot.text().items()) {
        if (item.type != *type) {
            text += item.text;
            continue;
        }
        const PrintedItem before = *printItem(snapshot, item.key, *type);
        PrintedItem after = before;
        after.statements.front().code = sentence("{0} = type {1}", item.key, body ? nameOf(*body) : "opaque");
        if (after.statements.front().code.find("%\"type 0x") != std::string::npos)
            return refuse("{0} holds an unnamed struct, so it can only be changed in the text.", nameOf(**type));
        text += mergeItem(item, before, after, snapshot.text().habits(), {});
    }
    if (const auto error = readText(text).error)
        return refuse("With these fields, line {0} would be wrong: {1}. Change that line first.", error->location.line,
                      error->message);
    return text;
}

} // namespace irloom
