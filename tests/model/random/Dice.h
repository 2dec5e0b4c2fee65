#pragma once

#include "model/core/Snapshot.h"
#include "model/edits/surgery/Operand.h"

#include <random>

namespace irloom {

/// Picks parts of a module from one seed. Most picks are from one function, so that edits often apply; some are from
/// anywhere or of the wrong kind, so that they are often refused.
class Dice {
public:
    Dice(const Snapshot& snapshot, unsigned seed);

    const Snapshot& snapshot() const { return m_snapshot; }
    unsigned below(std::size_t count) { return count == 0 ? 0 : m_random() % count; }
    bool oneIn(unsigned count) { return below(count) == 0; }
    template <class Range>
    auto among(const Range& range) {
        return *std::next(std::begin(range), below(std::size(range)));
    }

    FunctionId function();
    GlobalId global();
    BlockId block();
    InstructionId instruction();
    ValueId value();
    EdgeId edge() { return {block(), below(oneIn(4) ? 4 : 2)}; }
    OperandSlot slot() { return {instruction(), below(oneIn(3) ? 4 : 2)}; }
    Position position();
    Operand operand();
    llvm::Type* type();
    llvm::Constant* constant();
    std::string name();

private:
    template <class T>
    Id<T> pick(const std::vector<ValueId>& pool);

    const Snapshot& m_snapshot;
    std::mt19937 m_random;
    std::vector<ValueId> m_everywhere;
    std::vector<ValueId> m_nearby;
};

} // namespace irloom
