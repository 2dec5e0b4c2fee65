#include "codegen/worker/step/machine/Machine.h"

#include "model/core/Names.h"

namespace irloom::step {

namespace {

constexpr std::size_t mostCells = 8'000'000;

} // namespace

std::size_t State::footprint() const {
    return memory.footprint() + (cells.size() * sizeof(Cell)) + (frames.size() * sizeof(Frame)) +
           (counts.size() * sizeof(std::uint64_t));
}

Machine::Machine(const Program& program, const llvm::Function& function, std::vector<Cell> arguments)
    : m_program(program) {
    m_state.memory = program.initialMemory();
    m_state.counts.resize(program.counterCount());
    schedule("llvm.global_dtors", false);
    m_state.agenda.push_back({&function, std::move(arguments), true});
    schedule("llvm.global_ctors", true);
    m_state.next = startNextTask();
}

void Machine::schedule(llvm::StringRef list, bool lowestFirst) {
    const llvm::GlobalVariable* global = m_program.module().getNamedGlobal(list);
    std::multimap<std::uint64_t, const llvm::Function*> byPriority;
    for (unsigned index = 0; global && global->hasInitializer() && global->getInitializer()->getAggregateElement(index);
         ++index) {
        const llvm::Constant& entry = *global->getInitializer()->getAggregateElement(index);
        const auto* priority = llvm::dyn_cast<llvm::ConstantInt>(entry.getAggregateElement(0U));
        if (const auto* function = llvm::dyn_cast<llvm::Function>(entry.getAggregateElement(1)->stripPointerCasts());
            function && priority)
            byPriority.emplace(priority->getZExtValue(), function);
    }
    const std::size_t first = m_state.agenda.size();
    for (const auto& [priority, function] : byPriority)
        m_state.agenda.push_back({function});
    if (lowestFirst)
        std::reverse(m_state.agenda.begin() + static_cast<std::ptrdiff_t>(first), m_state.agenda.end());
}

void Machine::runUntil(Moment moment) {
    const Op* op = m_state.hasEnded() ? nullptr : m_state.next;
    if (!op)
        return;
    try {
        for (; op && m_state.now < moment; ++m_state.now)
            op = op->run(*this, *op, m_cells);
    } catch (Stop& stop) {
        m_state.stop = std::move(stop);
    }
    m_state.next = op;
}

void Machine::restore(const State& checkpoint) {
    m_state = checkpoint;
    findCells();
}

void Machine::moveTogether(const Edge& edge, Cell* cells) {
    llvm::SmallVector<Cell, 16> values;
    for (const auto& [from, to] : edge.moves)
        values.push_back(cells[from]);
    for (const auto [move, value] : llvm::zip_equal(edge.moves, values))
        cells[move.second] = value;
}

Cell* Machine::prepareFrame(const Code& code) {
    const std::size_t first = cellsInUse();
    if (m_state.frames.size() >= deepestCalls || first + code.frameSize > mostCells)
        passLimit(
            sentence("The stack overflowed, {0} calls deep. Is there an endless recursion?", m_state.frames.size()));
    // One spare cell lets a handler point at a result of no cells.
    if (m_state.cells.size() <= first + code.frameSize) {
        m_state.cells.resize(first + code.frameSize + 1);
        findCells();
    }
    Cell* cells = m_state.cells.data() + first;
    std::ranges::copy(code.constants, cells);
    return cells;
}

const Op* Machine::enter(const Code& code, const Op* call) {
    m_state.frames.push_back({&code, call, cellsInUse(), m_state.stackObjects.size(), m_state.now});
    ++m_state.counts[code.counter];
    findCells();
    return code.ops.data();
}

const Op* Machine::replaceFrame(const Code& code) {
    const Op* call = m_state.frames.back().call;
    const Cell* prepared = m_state.cells.data() + cellsInUse();
    std::memmove(m_cells, prepared, code.frameSize * sizeof(Cell));
    leave();
    return enter(code, call);
}

void Machine::leave() {
    releaseStackFrom(m_state.frames.back().firstObject);
    m_state.frames.pop_back();
    findCells();
}

Address Machine::allocateOnStack(std::uint64_t size, std::uint64_t alignment, const llvm::Value* source) {
    const Address address = memory().allocate(size, alignment, Object::Kind::Stack, source);
    if (address == 0)
        passLimit(
            sentence("The stack passed the stepper's limit of {0} MB or 4 million objects.", Memory::mostBytes >> 20));
    return m_state.stackObjects.emplace_back(address);
}

void Machine::releaseStackFrom(std::size_t firstObject) {
    for (; m_state.stackObjects.size() > firstObject; m_state.stackObjects.pop_back())
        memory().release(m_state.stackObjects.back());
}

const Op* Machine::startNextTask() {
    if (m_state.agenda.empty())
        return nullptr;
    const Task task = std::move(m_state.agenda.back());
    m_state.agenda.pop_back();
    const Code* code = m_program.codeOf(task.function);
    if (!code)
        unsupported(nameOf(*task.function) + " as a constructor or an exit handler");
    m_state.isInMain = task.isMain;
    Cell* cells = prepareFrame(*code) + code->constants.size();
    const std::size_t wanted = code->parameters.empty() ? 0
                                                        : code->parameters.back().place +
                                                              code->parameters.back().cells - code->constants.size();
    std::fill_n(cells, wanted, Cell());
    std::copy_n(task.arguments.begin(), std::min(wanted, task.arguments.size()), cells);
    return enter(*code, nullptr);
}

} // namespace irloom::step
