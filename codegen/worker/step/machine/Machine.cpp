#include "codegen/worker/step/machine/Machine.h"

#include "codegen/worker/run/LibraryCode.h"
#include "model/core/Names.h"

namespace irloom::step {

namespace {

constexpr std::size_t mostCells = 8'000'000;

} // namespace

std::size_t Checkpoint::footprint() const {
    std::size_t bytes = memory.footprint() + (state.cells.size() * sizeof(Cell)) +
                        (state.frames.size() * sizeof(Frame)) + (state.stackObjects.size() * sizeof(Slot)) +
                        (state.counts.size() * sizeof(std::uint64_t));
    for (const auto& file : state.library.files)
        bytes += file->size() / file.use_count();
    return bytes;
}

Machine::Machine(Program& program, const llvm::Function& function, std::vector<Cell> arguments)
    : m_program(program), m_memory(program.takeMemory()) {
    m_memory.onMuchEffort = [this] { m_until = 0; };
    m_state.counts.resize(program.counterCount());
    for (int descriptor = 0; descriptor < 3; ++descriptor)
        m_state.library.streams[program.stream(descriptor).address] = {
            descriptor, descriptor == 2 ? std::optional(FileStream::Buffering::None) : std::nullopt};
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
    while (!m_state.hasEnded() && m_state.now < moment)
        runTowards(moment);
}

void Machine::runTowards(Moment moment) {
    m_until = moment;
    const Op* op = m_state.hasEnded() ? nullptr : m_state.next;
    if (!op)
        return;
    try {
        for (; op && m_state.now < m_until; ++m_state.now)
            op = op->run(*this, *op, m_cells);
    } catch (Stop& stop) {
        m_state.stop = std::move(stop);
    }
    m_state.next = op;
}

void Machine::restore(const Checkpoint& checkpoint) {
    m_state = checkpoint.state;
    m_memory.restore(checkpoint.memory);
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

void Machine::holdToPromises(const Detail* call, std::uint32_t firstSerial) {
    const Code& code = *m_state.frames.back().code;
    // irloom's own library keeps what the real one promises, but not always by the same accesses.
    if (code.isLibrary && code.function->hasFnAttribute(libraryAttribute))
        return;
    const std::size_t depth = m_state.frames.size();
    const llvm::MemoryEffects effects = call ? code.effects & call->effects : code.effects;
    const bool tellsArguments =
        effects.getModRef(llvm::IRMemLocation::ArgMem) != effects.getModRef(llvm::IRMemLocation::Other);
    for (const auto [index, parameter] : llvm::enumerate(code.parameters)) {
        const llvm::Argument& argument = *code.function->getArg(index);
        const Terms terms =
            call && index < call->argumentTerms.size() ? parameter.terms & call->argumentTerms[index] : parameter.terms;
        if (!argument.getType()->isPointerTy() || !(tellsArguments || terms.promisesAnything()))
            continue;
        Cell& cell = m_cells[parameter.place];
        if (cell.provenance.slot != 0 && cell.provenance.serial < firstSerial && m_memory.ownerOf(cell.pointer()))
            m_memory.promises().lend(cell.provenance, m_memory.change(cell.provenance.slot), terms, argument, depth);
    }
    if (effects != llvm::MemoryEffects::unknown())
        m_memory.promises().addFence(effects, firstSerial, *code.function, depth);
}

void Machine::dropCaller() {
    Frame callee = m_state.frames.back();
    m_state.frames.pop_back();
    Frame& caller = m_state.frames.back();
    const std::size_t depth = m_state.frames.size();
    for (const Code::Parameter& parameter : callee.code->parameters) {
        for (Cell& cell : llvm::MutableArrayRef(m_cells + parameter.place, parameter.cells))
            m_memory.promises().handBack(cell.provenance, depth, false);
    }
    endPromisesFrom(depth);
    std::vector<Slot>& objects = m_state.stackObjects;
    const auto last = objects.begin() + static_cast<std::ptrdiff_t>(callee.firstObject);
    const auto ends = [&](Slot slot) {
        const bool isPassedOn = slot == callee.variadicArguments.provenance.slot;
        if (!isPassedOn)
            m_memory.release(slot);
        return !isPassedOn;
    };
    objects.erase(std::remove_if(objects.begin() + static_cast<std::ptrdiff_t>(caller.firstObject), last, ends), last);
    std::memmove(&m_state.cells[caller.firstCell], m_cells, callee.code->frameSize * sizeof(Cell));
    caller = {callee.code,      caller.call, caller.firstCell,        caller.firstObject,
              callee.enteredAt, nullptr,     callee.variadicArguments};
    findCells();
}

void Machine::abandonFrames() {
    endPromisesFrom(1);
    m_state.frames.clear();
    findCells();
}

void Machine::releaseStackFrom(std::size_t firstObject) {
    for (; m_state.stackObjects.size() > firstObject; m_state.stackObjects.pop_back())
        m_memory.release(m_state.stackObjects.back());
}

const llvm::Instruction& Machine::usersInstruction(const Op& op) const {
    const Op* place = &op;
    for (const Frame& frame : llvm::reverse(m_state.frames)) {
        if (!frame.code->isLibrary || !frame.call)
            break;
        place = frame.call;
    }
    return place->instruction();
}

void Machine::note(const Op& op, std::string text) {
    constexpr std::size_t mostNotes = 10;
    Note fresh{&usersInstruction(op), std::move(text)};
    if (m_state.notes.size() < mostNotes && !llvm::is_contained(m_state.notes, fresh))
        m_state.notes.push_back(std::move(fresh));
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
    const Op* first = enter(*code, nullptr);
    holdToPromises(nullptr, m_memory.nextSerial());
    return first;
}

} // namespace irloom::step
