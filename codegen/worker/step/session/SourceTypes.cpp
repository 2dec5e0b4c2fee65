#include "codegen/worker/step/session/SourceTypes.h"

#include "model/core/Refusal.h"

#include <llvm/BinaryFormat/Dwarf.h>

namespace irloom::step {

namespace {

using namespace llvm::dwarf;

/// Debug info may be circular and still valid.
constexpr int longestChain = 32;

std::string nameWithin(const llvm::DIType* type, const ArrayBounds& bounds, int depth) {
    if (!type)
        return "void";
    if (!type->getName().empty() || depth > longestChain)
        return type->getName().str();
    if (const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type)) {
        const std::string base = nameWithin(derived->getBaseType(), bounds, depth + 1);
        if (type->getTag() == DW_TAG_pointer_type)
            return base + "*";
        if (isPointer(*type))
            return base + "&";
        return type->getTag() == DW_TAG_const_type && !base.ends_with('*') ? "const " + base : base;
    }
    if (type->getTag() != DW_TAG_array_type)
        return llvm::isa<llvm::DISubroutineType>(type) ? "function" : "unnamed";
    const auto& array = *llvm::cast<llvm::DICompositeType>(type);
    std::string name = nameWithin(array.getBaseType(), bounds, depth + 1);
    const std::optional<std::vector<std::uint64_t>> lengths = dimensionsOf(array, bounds);
    for (const std::uint64_t length : lengths.value_or(std::vector<std::uint64_t>()))
        name += sentence("[{0}]", length);
    return lengths ? name : name + "[]";
}

/// Such as an allocator.
bool isEmptyClass(const llvm::DIType* type, int depth = 0) {
    const auto* record = llvm::dyn_cast_or_null<llvm::DICompositeType>(plainType(type));
    if (!record || record->getSizeInBits() > 8 || record->getTag() == DW_TAG_array_type ||
        record->getTag() == DW_TAG_enumeration_type || depth > 4)
        return false;
    return llvm::all_of(record->getElements(), [&](const llvm::DINode* element) {
        const auto* member = llvm::dyn_cast_or_null<llvm::DIDerivedType>(element);
        return !member || member->isStaticMember() || isEmptyClass(member->getBaseType(), depth + 1);
    });
}

} // namespace

const llvm::DIType* plainType(const llvm::DIType* type) {
    for (int depth = 0; type && depth < longestChain; ++depth) {
        if (!llvm::is_contained(
                {DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type, DW_TAG_restrict_type, DW_TAG_atomic_type},
                type->getTag()))
            return type;
        type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
    }
    return nullptr;
}

std::string typeName(const llvm::DIType* type, const ArrayBounds& bounds) {
    return nameWithin(type, bounds, 0);
}

std::optional<std::vector<std::uint64_t>> dimensionsOf(const llvm::DICompositeType& array, const ArrayBounds& bounds) {
    std::vector<std::uint64_t> lengths;
    for (const llvm::DINode* element : array.getElements()) {
        const auto* range = llvm::dyn_cast_or_null<llvm::DISubrange>(element);
        const llvm::DISubrange::BoundType count = range ? range->getCount() : nullptr;
        const auto* constant = llvm::dyn_cast_if_present<llvm::ConstantInt*>(count);
        if (const auto bound = bounds.find(llvm::dyn_cast_if_present<llvm::DIVariable*>(count)); bound != bounds.end())
            lengths.push_back(bound->second);
        else if (constant && !constant->isNegative())
            lengths.push_back(constant->getLimitedValue());
        else
            return std::nullopt;
    }
    return lengths;
}

std::vector<const llvm::DIDerivedType*> membersOf(const llvm::DICompositeType& record) {
    std::vector<const llvm::DIDerivedType*> members;
    std::vector<const llvm::DIDerivedType*> virtualBases;
    for (const llvm::DINode* element : record.getElements()) {
        const auto* member = llvm::dyn_cast_or_null<llvm::DIDerivedType>(element);
        if (member && llvm::is_contained({DW_TAG_member, DW_TAG_inheritance}, member->getTag()) &&
            !member->isStaticMember() && (member->getTag() == DW_TAG_member || !isEmptyClass(member->getBaseType())) &&
            (!member->getRawOffsetInBits() || llvm::isa<llvm::ConstantAsMetadata>(member->getRawOffsetInBits())))
            (member->isVirtual() ? virtualBases : members).push_back(member);
    }
    llvm::append_range(members, virtualBases);
    return members;
}

bool isPointer(const llvm::DIType& type) {
    return llvm::is_contained({DW_TAG_pointer_type, DW_TAG_reference_type, DW_TAG_rvalue_reference_type},
                              type.getTag());
}

} // namespace irloom::step
