#include "model/catalogue/Intrinsics.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DerivedTypes.h>

namespace irloom {

namespace {

using Descriptor = llvm::Intrinsic::IITDescriptor;

/// What one overloaded type must be.
struct Demand {
    Descriptor::ArgKind kind = Descriptor::AK_Any;
    bool isVector = false;
    bool isPointerVector = false;
    /// Another type is made from it by halving or doubling its elements.
    bool isResized = false;
    /// Another type has this fraction of its lanes.
    unsigned laneDivisor = 1;
};

std::vector<Demand> demandsOf(llvm::Intrinsic::ID id) {
    llvm::SmallVector<Descriptor> table;
    llvm::Intrinsic::getIntrinsicInfoTableEntries(id, table);
    std::vector<Demand> demands;
    const auto at = [&](unsigned index) -> Demand& {
        demands.resize(std::max<std::size_t>(demands.size(), index + 1));
        return demands[index];
    };
    for (const Descriptor& each : table) {
        switch (each.Kind) {
        case Descriptor::Argument:
            if (each.getArgumentKind() != Descriptor::AK_MatchType)
                at(each.getArgumentNumber()).kind = each.getArgumentKind();
            at(each.getArgumentNumber()).isVector |= each.getArgumentKind() == Descriptor::AK_AnyVector;
            break;
        case Descriptor::VecOfAnyPtrsToElt:
            at(each.getOverloadArgNumber()).isPointerVector = true;
            at(each.getRefArgNumber()).isVector = true;
            break;
        case Descriptor::OneNthEltsVecArgument:
            at(each.getRefArgNumber()).isVector = true;
            at(each.getRefArgNumber()).laneDivisor = each.getVectorDivisor();
            break;
        case Descriptor::Subdivide2Argument:
        case Descriptor::Subdivide4Argument:
            at(each.getArgumentNumber()).isResized = true;
            [[fallthrough]];
        case Descriptor::VecElementArgument:
        case Descriptor::VecOfBitcastsToInt:
            at(each.getArgumentNumber()).isVector = true;
            break;
        case Descriptor::ExtendArgument:
        case Descriptor::TruncArgument:
            at(each.getArgumentNumber()).isResized = true;
            break;
        default:
            break;
        }
    }
    return demands;
}

llvm::Type* usualType(const Demand& demand, llvm::LLVMContext& context) {
    llvm::Type* scalar = llvm::Type::getInt32Ty(context);
    if (demand.kind == Descriptor::AK_AnyFloat)
        scalar = llvm::Type::getDoubleTy(context);
    else if (demand.kind == Descriptor::AK_AnyPointer || demand.isPointerVector)
        scalar = llvm::PointerType::get(context, 0);
    const unsigned lanes = demand.laneDivisor > 2 ? 2 * demand.laneDivisor : 4;
    return demand.isVector || demand.isPointerVector ? llvm::FixedVectorType::get(scalar, lanes) : scalar;
}

bool meets(const llvm::Type& type, const Demand& demand) {
    const auto* vector = llvm::dyn_cast<llvm::VectorType>(&type);
    if (!type.isSized() || ((demand.isVector || demand.isPointerVector) && !vector))
        return false;
    if (vector && !vector->getElementCount().isKnownMultipleOf(demand.laneDivisor))
        return false;
    if (demand.isResized && !(type.isIntOrIntVectorTy() && type.getScalarSizeInBits() % 8 == 0) &&
        !(vector && type.getScalarType()->isDoubleTy()))
        return false;
    if (demand.isPointerVector)
        return type.isPtrOrPtrVectorTy();
    return (demand.kind != Descriptor::AK_AnyInteger || type.isIntOrIntVectorTy()) &&
           (demand.kind != Descriptor::AK_AnyFloat || type.isFPOrFPVectorTy()) &&
           (demand.kind != Descriptor::AK_AnyPointer || type.isPointerTy());
}

} // namespace

std::vector<llvm::Intrinsic::ID> searchIntrinsics(llvm::StringRef filter, std::size_t most) {
    namespace intrinsic = llvm::Intrinsic;
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(filter, words);
    if (words.empty())
        return {intrinsic::abs,   intrinsic::smax,   intrinsic::smin,   intrinsic::sqrt,
                intrinsic::ctpop, intrinsic::memcpy, intrinsic::memset, intrinsic::sadd_with_overflow,
                intrinsic::trap};
    std::vector<intrinsic::ID> found;
    for (intrinsic::ID id = 1; id < intrinsic::num_intrinsics; ++id) {
        // Calls of llvm.dbg.* no longer exist: LLVM turns them into debug records.
        const llvm::StringRef name = intrinsic::getBaseName(id);
        if (!name.starts_with("llvm.dbg.") &&
            llvm::all_of(words, [&](llvm::StringRef word) { return name.contains_insensitive(word); }))
            found.push_back(id);
    }
    std::ranges::sort(found, {}, [](intrinsic::ID id) {
        return std::tuple(intrinsic::isTargetIntrinsic(id), intrinsic::getBaseName(id).size(), id);
    });
    found.resize(std::min(found.size(), most));
    return found;
}

std::vector<llvm::Type*> usualOverloads(llvm::Intrinsic::ID id, llvm::LLVMContext& context) {
    std::vector<llvm::Type*> types;
    for (const Demand& demand : demandsOf(id))
        types.push_back(usualType(demand, context));
    return types;
}

llvm::Error checkOverloads(llvm::Intrinsic::ID id, llvm::ArrayRef<llvm::Type*> types) {
    const std::vector<Demand> demands = demandsOf(id);
    const llvm::StringRef name = llvm::Intrinsic::getBaseName(id);
    if (types.size() != demands.size())
        return refuse("{0} needs {1}.", name, counted(demands.size(), "type"));
    for (const auto [type, demand] : llvm::zip_equal(types, demands)) {
        if (!meets(*type, demand))
            return refuse("{0} cannot take {1} here. It takes a type such as {2}.", name, nameOf(*type),
                          nameOf(*usualType(demand, type->getContext())));
    }
    return llvm::Error::success();
}

} // namespace irloom
