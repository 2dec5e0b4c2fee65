#pragma once

#include "model/core/Annotations.h"
#include "model/core/IdTable.h"
#include "model/core/SourceText.h"

#include <llvm/IR/Module.h>

#include <memory>

namespace irloom {

class Numbering;

/// A text, and the module that is its index, with ids and annotations. A holder of `const Snapshot&` must not change
/// the module.
class Snapshot {
public:
    /// An empty module in a context of its own.
    Snapshot();
    ~Snapshot();

    llvm::LLVMContext& context() const { return *m_context; }
    llvm::Module& module() const { return *m_module; }
    const IdTable& ids() const { return m_ids; }
    IdTable& ids() { return m_ids; }
    const Annotations& annotations() const { return m_annotations; }
    Annotations& annotations() { return m_annotations; }

    /// Null unless the id names a `T` that is part of the module now.
    template <class T>
    T* find(Id<T> id) const {
        return llvm::dyn_cast_or_null<T>(findAttached(id));
    }

    ValueId idOf(const llvm::Value* value) const { return m_ids.idOf(value); }
    GlobalId idOf(const llvm::GlobalValue* global) const { return m_ids.idOf(global).as<GlobalId>(); }
    FunctionId idOf(const llvm::Function* function) const { return m_ids.idOf(function).as<FunctionId>(); }
    ArgumentId idOf(const llvm::Argument* argument) const { return m_ids.idOf(argument).as<ArgumentId>(); }
    BlockId idOf(const llvm::BasicBlock* block) const { return m_ids.idOf(block).as<BlockId>(); }
    InstructionId idOf(const llvm::Instruction* value) const { return m_ids.idOf(value).as<InstructionId>(); }

    /// The function that `id` is, or is part of.
    FunctionId functionOf(ValueId id) const;

    /// It parses to the module, except in the middle of an edit, or once a worker has changed the module for its own
    /// ends.
    const SourceText& text() const { return m_text; }
    SourceText& text() { return m_text; }
    Numbering& numbering() const { return *m_numbering; }

    /// The snapshot whose module this is, or null.
    static const Snapshot* of(const llvm::Module* module);

private:
    llvm::Value* findAttached(ValueId id) const;

    std::unique_ptr<llvm::LLVMContext> m_context;
    std::unique_ptr<llvm::Module> m_module;
    IdTable m_ids;
    Annotations m_annotations;
    SourceText m_text;
    std::unique_ptr<Numbering> m_numbering;
};

/// The function that `value` is, or is part of. Null for other globals, constants and detached values.
llvm::Function* enclosingFunction(const llvm::Value& value);

} // namespace irloom
