#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

namespace irloom::step {

/// The present values of the variables that give the lengths of arrays.
using ArrayBounds = llvm::DenseMap<const llvm::DIVariable*, std::uint64_t>;

/// Without typedefs and qualifiers. Null for `void`.
const llvm::DIType* plainType(const llvm::DIType* type);
/// In the manner of C.
std::string typeName(const llvm::DIType* type, const ArrayBounds& bounds = ArrayBounds());
/// The lengths of an array's dimensions. None if one is neither a constant nor among the bounds.
std::optional<std::vector<std::uint64_t>> dimensionsOf(const llvm::DICompositeType& array, const ArrayBounds& bounds);
/// The fields and bases of a struct, class or union that lie at a fixed offset, and then its virtual bases.
std::vector<const llvm::DIDerivedType*> membersOf(const llvm::DICompositeType& record);
bool isPointer(const llvm::DIType& type);

} // namespace irloom::step
