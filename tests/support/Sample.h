#pragma once

#include "model/core/Names.h"
#include "model/document/Document.h"

#include <gtest/gtest.h>

namespace irloom {

/// A document whose parts a test finds by name.
class Sample : public Document {
public:
    explicit Sample(const std::string& text = "") {
        load(text);
        EXPECT_FALSE(textError()) << textError()->message;
    }

    llvm::Function& function(llvm::StringRef name = "f") const { return *snapshot().module().getFunction(name); }
    FunctionId functionId(llvm::StringRef name = "f") const { return snapshot().idOf(&function(name)); }
    ValueId global(llvm::StringRef name) const { return snapshot().idOf(snapshot().module().getNamedValue(name)); }
    ValueId value(llvm::StringRef name, llvm::StringRef in = "f") const {
        return snapshot().idOf(findLocal(function(in), name));
    }
    BlockId block(llvm::StringRef name, llvm::StringRef in = "f") const { return value(name, in).as<BlockId>(); }
    InstructionId instruction(llvm::StringRef name, llvm::StringRef in = "f") const {
        return value(name, in).as<InstructionId>();
    }
    InstructionId terminator(llvm::StringRef name, llvm::StringRef in = "f") const {
        return snapshot().idOf(&snapshot().find(block(name, in))->back());
    }

    /// Applies an edit that must succeed as one step which undo and redo restore exactly.
    ValueId must(const Edit& edit) {
        const std::string before = text();
        auto subject = apply(edit);
        if (!subject) {
            ADD_FAILURE() << edit.label() << ": " << llvm::toString(subject.takeError());
            return {};
        }
        const std::string after = text();
        undo();
        EXPECT_EQ(text(), before);
        redo();
        EXPECT_EQ(text(), after);
        return *subject;
    }

    /// The reason why the edit is refused, or nothing if it applies.
    std::string refusal(const Edit& edit) { return llvm::toString(apply(edit).takeError()); }
};

} // namespace irloom
