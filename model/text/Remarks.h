#pragma once

#include "model/core/Annotations.h"

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace irloom {

// The comments around a part of a text. Its lead is what stands above its code, and its trail the rest of its line.

/// Such as `; preds = %entry`.
bool isWrittenByPrinter(llvm::StringRef comment);

/// Such as `; RUN:` and `; CHECK-NEXT:`, which are about the file and not about the line below them.
bool isForTestDriver(llvm::StringRef comment);

/// The blanks before `offset`, if nothing else stands before it on its line.
std::optional<llvm::StringRef> indentAt(llvm::StringRef text, std::size_t offset);

/// The user's own: not the printer's, and no directive.
Comments commentsAround(llvm::StringRef lead, llvm::StringRef trail);

/// Both change only what differs. New lines start with `indent`.
std::string withCommentsAbove(llvm::StringRef lead, const std::vector<std::string>& comments, llvm::StringRef indent,
                              llvm::StringRef lineEnd);
std::string withCommentBeside(llvm::StringRef trail, llvm::StringRef comment, llvm::StringRef lineEnd);

/// Brings the printer's `; Function Attrs:` or `; preds =` up to date, where there is one. `remark` may be empty.
std::string withAttributesRemark(llvm::StringRef lead, llvm::StringRef remark);
std::string withPredecessorsRemark(llvm::StringRef trail, llvm::StringRef remark);

/// The whole lines that are left where code is deleted: its lead if that has a comment, and any directive beside it.
std::string leftByDeleting(llvm::StringRef lead, llvm::StringRef trail, llvm::StringRef lineEnd);

/// A lead in two: the lines that stay where they are when its code moves, and the rest.
std::pair<std::string, std::string> splitForMoving(llvm::StringRef lead);

} // namespace irloom
