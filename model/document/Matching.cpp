#include "model/document/Matching.h"

#include "model/core/LineDiff.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

using Values = std::vector<llvm::Value*>;

template <class Range>
Values valuesOf(Range&& range) { // NOLINT(cppcoreguidelines-missing-std-forward): it is only walked
    Values values;
    for (llvm::Value& value : range)
        values.push_back(&value);
    return values;
}

/// A digest of how a value is written. It leaves out the numbers of unnamed values, which shift as lines are added.
llvm::hash_code digestOf(const llvm::Value& value) {
    llvm::hash_code digest = llvm::hash_combine(value.getValueID(), value.getType()->getTypeID(), value.getName());
    if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(&value))
        digest = llvm::hash_combine(digest, number->getValue());
    return digest;
}

llvm::hash_code lineOf(const llvm::Value& value) {
    llvm::hash_code line = digestOf(value);
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value)) {
        for (const llvm::Value* operand : instruction->operand_values())
            line = llvm::hash_combine(line, digestOf(*operand));
    } else if (const auto* block = llvm::dyn_cast<llvm::BasicBlock>(&value); block && !block->hasName()) {
        for (const llvm::Instruction& each : *block)
            line = llvm::hash_combine(line, lineOf(each));
    }
    return line;
}

std::vector<std::size_t> linesOf(const Values& values) {
    std::vector<std::size_t> lines;
    for (const llvm::Value* value : values)
        lines.push_back(lineOf(*value));
    return lines;
}

class Matcher {
public:
    Matcher(Snapshot& fresh, const Snapshot& old) : m_fresh(fresh), m_old(old) {}

    void matchGlobals() {
        m_fresh.ids().continueAfter(m_old.ids());
        llvm::Module& before = m_old.module();
        llvm::Module& after = m_fresh.module();
        match(valuesOf(before.globals()), valuesOf(after.globals()));
        match(valuesOf(before.aliases()), valuesOf(after.aliases()));
        match(valuesOf(before.ifuncs()), valuesOf(after.ifuncs()));
        match(valuesOf(before), valuesOf(after));
        m_next = after.begin();
    }

    /// Whether any are left.
    bool matchSomeBodies() {
        constexpr std::size_t instructionsInPortion = 5'000;
        const auto end = m_fresh.module().end();
        for (std::size_t done = 0; m_next != end && done < instructionsInPortion; ++m_next) {
            if (llvm::Function* former = m_old.find(m_fresh.idOf(&*m_next)))
                matchBody(*former, *m_next);
            done += 1 + m_next->getInstructionCount();
        }
        return m_next != end;
    }

private:
    void matchBody(llvm::Function& before, llvm::Function& after) {
        match(valuesOf(before.args()), valuesOf(after.args()));
        match(valuesOf(before), valuesOf(after));
        match(valuesOf(llvm::instructions(before)), valuesOf(llvm::instructions(after)));
    }

    void match(const Values& before, const Values& after) {
        matchNames(before, after);
        const auto isMatched = [this](const llvm::Value* value) { return static_cast<bool>(m_fresh.idOf(value)); };
        if (!before.empty() && !llvm::all_of(after, isMatched))
            matchLines(before, after);
    }

    void matchNames(const Values& before, const Values& after) {
        llvm::StringMap<llvm::Value*> named;
        for (llvm::Value* value : before) {
            if (value->hasName())
                named[value->getName()] = value;
        }
        for (llvm::Value* value : after) {
            if (const llvm::Value* former = named.lookup(value->getName()))
                pair(*former, *value);
        }
    }

    void matchLines(const Values& before, const Values& after) {
        auto former = before.begin();
        auto present = after.begin();
        Values removed;
        Values added;
        for (const DiffStep step : diffLines(linesOf(before), linesOf(after))) {
            if (step == DiffStep::Remove) {
                removed.push_back(*former++);
            } else if (step == DiffStep::Add) {
                added.push_back(*present++);
            } else {
                matchInOrder(std::exchange(removed, {}), std::exchange(added, {}));
                pair(**former++, **present++);
            }
        }
        matchInOrder(std::move(removed), std::move(added));
    }

    void matchInOrder(Values removed, Values added) {
        std::erase_if(removed, [this](const llvm::Value* value) { return isTaken(*value); });
        std::erase_if(added, [this](const llvm::Value* value) { return static_cast<bool>(m_fresh.idOf(value)); });
        for (const auto [former, present] : llvm::zip(removed, added))
            pair(*former, *present);
    }

    bool isTaken(const llvm::Value& former) const { return m_fresh.ids().valueOf(m_old.idOf(&former)) != nullptr; }

    void pair(const llvm::Value& former, llvm::Value& present) {
        if (m_old.idOf(&former) && !isTaken(former) && !m_fresh.idOf(&present))
            m_fresh.ids().bind(m_old.idOf(&former), present);
    }

    Snapshot& m_fresh;
    const Snapshot& m_old;
    llvm::Module::iterator m_next;
};

} // namespace

void inheritIds(Snapshot& fresh, const Snapshot& old) {
    const std::function<bool()> portion = inheritIdsInPortions(fresh, old);
    while (portion()) {
    }
}

std::function<bool()> inheritIdsInPortions(Snapshot& fresh, const Snapshot& old) {
    Matcher matcher(fresh, old);
    matcher.matchGlobals();
    return [matcher]() mutable { return matcher.matchSomeBodies(); };
}

void inheritPlaces(Snapshot& fresh, const Snapshot& old) {
    for (const auto& [block, place] : old.annotations().places) {
        if (fresh.find(block))
            fresh.annotations().places.try_emplace(block, place);
    }
}

} // namespace irloom
