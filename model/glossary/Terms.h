#pragma once

#include <llvm/ADT/StringRef.h>

namespace irloom {

/// Each gives a sentence without its full stop, or nothing for a name that it does not know.

llvm::StringRef meaningOfAttribute(llvm::StringRef name);
/// Of an attachment such as `tbaa`, or of a node such as `DILocation`.
llvm::StringRef meaningOfMetadata(llvm::StringRef name);
/// Linkage, orderings, calling conventions, special constants and debug records.
llvm::StringRef meaningOfKeyword(llvm::StringRef word);
/// Of a whole name, such as `llvm.smax.i32`. One that belongs to a family or to a target may be explained by that.
std::string meaningOfIntrinsic(llvm::StringRef name);

} // namespace irloom
