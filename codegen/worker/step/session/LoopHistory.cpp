#include "codegen/worker/step/session/LoopHistory.h"

#include "codegen/worker/step/session/Values.h"
#include "model/core/Names.h"

#include <llvm/Analysis/LoopInfo.h>

namespace irloom::step {

namespace {

constexpr Moment farthestBack = 20'000;
constexpr std::size_t mostRows = 100;
constexpr std::size_t mostColumns = 16;

using Iteration = llvm::SmallDenseMap<const llvm::Instruction*, llvm::SmallVector<Cell, 1>>;

std::vector<const llvm::Instruction*> columnsOf(const llvm::Loop& loop) {
    std::vector<const llvm::Instruction*> columns;
    for (const llvm::BasicBlock* block : loop.blocks()) {
        for (const llvm::Instruction& instruction : *block) {
            const bool isWorthShowing = block == loop.getHeader() || !instruction.getType()->isPointerTy();
            if (isWorthShowing && columns.size() < mostColumns && instruction.getType()->isSingleValueType() &&
                !instruction.getType()->isScalableTy())
                columns.push_back(&instruction);
        }
    }
    return columns;
}

/// Looks at the frame each time that it is about to run an instruction.
class Observer {
public:
    explicit Observer(const llvm::Loop& loop) : m_loop(loop), m_columns(columnsOf(loop)) {}

    void look(const Frame& frame, const Cell* cells, const Op& next) {
        if (m_previous && !m_iterations.empty())
            note(*m_previous, frame, cells);
        m_previous = &next.instruction();
        if (!frame.lastEdge || frame.lastEdge->target != &next)
            return;
        if (m_previous->getParent() == m_loop.getHeader())
            startIteration(!m_loop.contains(frame.lastEdge->from));
        for (const llvm::PHINode& phi : m_previous->getParent()->phis())
            note(phi, frame, cells);
    }

    LoopTable table(Radix radix, const Memory& memory) const {
        LoopTable table{{"#"}};
        for (const llvm::Instruction* column : m_columns)
            table.columns.push_back(nameOf(*column));
        for (const auto [index, iteration] : llvm::enumerate(m_iterations)) {
            // If the loop began too long ago, its iterations are counted back from this one.
            const std::size_t ago = m_iterations.size() - 1 - index;
            std::vector<std::string> row{m_count    ? std::to_string(*m_count - ago)
                                         : ago == 0 ? "now"
                                                    : "-" + std::to_string(ago)};
            for (const llvm::Instruction* column : m_columns)
                row.push_back(iteration.contains(column)
                                  ? textOf(*column->getType(), iteration.at(column).data(), radix, memory)
                                  : "");
            table.rows.push_back(std::move(row));
        }
        return table;
    }

private:
    void startIteration(bool isFirst) {
        if (isFirst) {
            m_iterations.clear();
            m_count = 0;
        }
        if (m_count)
            ++*m_count;
        m_iterations.emplace_back();
        if (m_iterations.size() > mostRows)
            m_iterations.pop_front();
    }

    void note(const llvm::Instruction& instruction, const Frame& frame, const Cell* cells) {
        const Cell* value = cells + frame.code->registers.lookup(&instruction);
        if (!m_iterations.empty() && llvm::is_contained(m_columns, &instruction))
            m_iterations.back()[&instruction].assign(value, value + cellCount(*instruction.getType()));
    }

    const llvm::Loop& m_loop;
    std::vector<const llvm::Instruction*> m_columns;
    std::deque<Iteration> m_iterations;
    std::optional<std::size_t> m_count;
    const llvm::Instruction* m_previous = nullptr;
};

} // namespace

LoopTable loopHistory(Machine& machine, Timeline& timeline, std::size_t depth, const llvm::Loop& loop, Radix radix) {
    const State& state = machine.state();
    const Moment now = state.now;
    const Moment enteredAt = state.frames[depth].enteredAt;
    Observer observer(loop);
    for (timeline.goTo(std::max(enteredAt, now - std::min(now, farthestBack)));; machine.runUntil(state.now + 1)) {
        if (state.frames.size() == depth + 1 && state.frames.back().enteredAt == enteredAt)
            observer.look(state.frames.back(), machine.cells(), *state.next);
        if (state.now == now)
            break;
    }
    timeline.goTo(now);
    return observer.table(radix, machine.memory());
}

} // namespace irloom::step
