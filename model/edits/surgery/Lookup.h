#pragma once

#include "model/catalogue/Recipe.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/surgery/Operand.h"
#include "model/journal/Transaction.h"

namespace irloom {

/// Turns what an edit names into what is in the module, or into a refusal.

template <class T>
llvm::Expected<T&> lookUp(const Snapshot& snapshot, Id<T> id) {
    if (T* found = snapshot.find(id))
        return *found;
    return refuse("That is no longer part of the module.");
}

/// The value for `recipe` to use. A hole with no type of its own gets `holeType`.
llvm::Expected<llvm::Value*> resolve(const Snapshot& snapshot, const Operand& operand, Recipe& recipe,
                                     llvm::Type* holeType);

/// A block of `host`, or null for no id.
llvm::Expected<llvm::BasicBlock*> resolve(const Snapshot& snapshot, BlockId block, const llvm::Function& host);

/// The instruction above which a phi, or anything else, lands when it is put at `position`.
llvm::Expected<llvm::Instruction&> landingPoint(const Snapshot& snapshot, Position position, bool isPhi);

/// That a bare name can be given at all. Whether it is free is another matter.
llvm::Error checkSpelling(llvm::StringRef name);
/// That `owner`, or something new if that is null, can take the name.
llvm::Error checkLocalName(const llvm::Function& function, llvm::StringRef name, const llvm::Value* owner);
llvm::Error checkGlobalName(const llvm::Module& module, llvm::StringRef name, const llvm::Value* owner);

} // namespace irloom
