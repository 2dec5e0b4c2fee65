#pragma once

#include "model/core/Snapshot.h"
#include "model/snippet/Snippet.h"

#include <llvm/ADT/StringSet.h>

namespace irloom {

/// A snippet parsed into a module of its own in the document's context, so that its code can move across and a
/// failed parse leaves nothing behind.
struct ParsedSnippet {
    std::unique_ptr<llvm::Module> module;
    /// Holds the loose code, if there is any. Its arguments stand for the host's values.
    llvm::Function* wrapper = nullptr;
    /// The first holds the bare instructions, and has a terminator only if the snippet gave it one.
    std::vector<llvm::BasicBlock*> ownBlocks;
    /// These stand for the labels that the snippet does not define.
    std::vector<llvm::BasicBlock*> outsideBlocks;
    std::vector<llvm::StructType*> structs;
    llvm::DenseMap<const llvm::Value*, Comments> comments;
    llvm::StringSet<> standIns;

    /// Whether the snippet only uses the global, without even declaring it.
    bool isStandIn(const llvm::GlobalValue& global) const { return standIns.contains(global.getName()); }
};

/// The snippet's `trialText` must be known to be safe.
llvm::Expected<ParsedSnippet> parseSnippet(const Snapshot& snapshot, FunctionId host, const Snippet& snippet);

/// For a value of a parsed snippet: the name that it should get, which is empty for a numbered one; and how the
/// snippet wrote it.
std::string ownName(const llvm::Value& value);
std::string spelledInSource(const llvm::Value& value);

} // namespace irloom
