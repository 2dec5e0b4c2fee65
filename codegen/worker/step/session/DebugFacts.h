#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueMap.h>

namespace irloom::step {

/// What a program's debug info says of lines and variables. It is noted before that is stripped for the run.
class DebugFacts {
public:
    /// Where a variable is at some instruction.
    struct Whereabouts {
        const llvm::DIVariable* variable = nullptr;
        /// Null if the optimiser has left no plain and certain place.
        const llvm::Value* value = nullptr;
        /// Whether `value` is the variable's address.
        bool isAddress = false;
    };

    /// Notes nothing of debug info that is invalid.
    void note(llvm::Module& module);

    /// Null for an instruction that comes from no line.
    const llvm::DILocation* placeOf(const llvm::Instruction& instruction) const {
        return m_places.lookup(&instruction);
    }
    bool describes(const llvm::Function& function) const { return m_subprograms.count(&function) > 0; }
    /// The variable that an alloca, a parameter or a global holds whole, if any.
    const llvm::DIVariable* variableIn(const llvm::Value* storage) const { return m_homes.lookup(storage); }
    /// The variables in scope just before the instruction, and then the globals of its file.
    std::vector<Whereabouts> variablesAt(const llvm::Instruction& instruction) const;

private:
    struct Record {
        const llvm::DIVariable* variable = nullptr;
        const llvm::DILocation* inlinedAt = nullptr;
        llvm::WeakTrackingVH value;
        bool isAddress = false;
        bool isDeclaration = false;
    };
    struct StaysPut : llvm::ValueMapConfig<const llvm::Value*> {
        // NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
        static constexpr bool FollowRAUW = false;
    };
    template <class Fact>
    using Facts = llvm::ValueMap<const llvm::Value*, Fact, StaysPut>;

    const llvm::DILocation* scopeAt(const llvm::Instruction& instruction) const;
    const Record* lastRecordFrom(const llvm::Instruction* instruction, const Record& like) const;
    const Record* recordReaching(const llvm::Instruction& instruction, const Record& like) const;

    Facts<const llvm::DILocation*> m_places;
    Facts<const llvm::DISubprogram*> m_subprograms;
    /// Those that stand before an instruction.
    Facts<std::vector<Record>> m_records;
    std::vector<Record> m_globals;
    Facts<const llvm::DIVariable*> m_homes;
};

} // namespace irloom::step
