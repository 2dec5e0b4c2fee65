#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

namespace irloom::step {

/// Without typedefs and qualifiers. Null for `void`.
const llvm::DIType* plainType(const llvm::DIType* type);
/// In the manner of C.
std::string typeName(const llvm::DIType* type);
/// The lengths of an array's dimensions. None if one is not a constant.
std::optional<std::vector<std::uint64_t>> dimensionsOf(const llvm::DICompositeType& array);
/// The fields and bases of a struct, class or union that lie at a fixed offset.
std::vector<const llvm::DIDerivedType*> membersOf(const llvm::DICompositeType& record);
bool isPointer(const llvm::DIType& type);

} // namespace irloom::step
