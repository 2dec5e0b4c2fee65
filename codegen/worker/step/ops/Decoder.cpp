#include "codegen/worker/step/ops/Decoder.h"

#include "codegen/worker/run/LibraryCode.h"
#include "codegen/worker/step/ops/Families.h"
#include "model/core/Marks.h"

#include <llvm/IR/InstIterator.h>

namespace irloom::step {

namespace {

constexpr std::uint64_t mostCellsOfAValue = 1 << 16;

bool isModelled(const llvm::Type* type) {
    return !type->isScalableTy() && !type->isTargetExtTy() && !type->isX86_AMXTy() &&
           cellCount(*type) <= mostCellsOfAValue;
}

const Op* stopUnfinished(Machine&, const Op& op, Cell*) {
    const llvm::Instruction& instruction = op.instruction();
    throw Stop{Outcome::Unfinished,
               isOpenEnd(instruction)
                   ? sentence("The run reached the end of {0}, which is unfinished.", nameOf(*instruction.getParent()))
                   : sentence("The run reached {0}, which has an operand still to choose.", describe(instruction))};
}

const Op* stopUnsupported(Machine&, const Op& op, Cell*) {
    unsupported(sentence("this {0}", op.instruction().getOpcodeName()));
}

class Decoder {
public:
    Decoder(Program& program, Code& code) : m_program(program), m_function(*code.function), m_code(&code) {}

    void run() {
        m_code->isLibrary = isLibraryCode(m_function);
        m_code->counter = m_program.newCounter();
        placeConstants();
        placeLocals();
        makeOps();
        for (Detail& detail : m_code->details) {
            for (unsigned index = 0;
                 detail.instruction->isTerminator() && index < detail.instruction->getNumSuccessors(); ++index)
                detail.edges.push_back(makeEdge(*detail.instruction, index));
        }
        for (const auto [op, detail] : llvm::zip_equal(m_code->ops, m_code->details))
            chooseHandler(op, detail);
        if (m_code->isLibrary)
            waiveDereferenceable();
    }

private:
    /// In valid C++ such as `p = std::move(p->next)`, the library's headers pass on references to what they have just
    /// freed, and never use them. What they do use is checked at the access.
    void waiveDereferenceable() const {
        m_code->resultContract.waiveDereferenceable();
        for (Code::Parameter& parameter : m_code->parameters)
            parameter.contract.waiveDereferenceable();
        for (Detail& detail : m_code->details) {
            detail.resultContract.waiveDereferenceable();
            llvm::for_each(detail.argumentContracts, std::mem_fn(&Contract::waiveDereferenceable));
        }
    }

    Register place(const llvm::Value& value) {
        m_code->registers[&value] = m_code->frameSize;
        if (!isModelled(value.getType()) || hasOtherWidth(*value.getType()))
            m_unmodelled.insert(&value);
        return std::exchange(m_code->frameSize, m_code->frameSize + cellsOf(value));
    }

    /// Of a pointer into an address space of its own.
    bool hasOtherWidth(llvm::Type& type) const {
        return type.isPtrOrPtrVectorTy() &&
               m_program.layout().getPointerTypeSizeInBits(&type) != m_program.abi().pointerBits;
    }

    static std::uint32_t cellsOf(const llvm::Value& value) {
        return isModelled(value.getType()) ? cellCount(*value.getType()) : 0;
    }

    void placeConstants() {
        for (const llvm::Instruction& instruction : llvm::instructions(m_function)) {
            for (const llvm::Value* operand : instruction.operand_values()) {
                if (const auto* constant = llvm::dyn_cast<llvm::Constant>(operand);
                    constant && !m_code->registers.contains(constant))
                    placeConstant(*constant);
            }
        }
    }

    void placeConstant(const llvm::Constant& constant) {
        const Register first = place(constant);
        m_code->constants.resize(m_code->frameSize);
        try {
            if (!m_unmodelled.contains(&constant))
                m_program.evaluate(constant, m_code->constants.data() + first);
        } catch (const Stop&) {
            m_unmodelled.insert(&constant);
        }
    }

    void placeLocals() {
        const llvm::AttributeList attributes = m_function.getAttributes();
        m_code->effects = m_function.getMemoryEffects();
        m_code->makesPromises = m_code->effects != llvm::MemoryEffects::unknown();
        for (const llvm::Argument& argument : m_function.args()) {
            const llvm::AttributeSet own = attributes.getParamAttrs(argument.getArgNo());
            m_code->parameters.push_back(
                {place(argument), cellsOf(argument), {own, *argument.getType()}, Terms::of(own)});
            m_code->hasByValue |= argument.hasByValAttr();
            m_code->makesPromises |= Terms::of(own).promisesAnything();
        }
        for (const llvm::Instruction& instruction : llvm::instructions(m_function))
            place(instruction);
        m_code->resultContract = {attributes.getRetAttrs(), *m_function.getReturnType()};
        m_code->resultCells = cellCount(*m_function.getReturnType());
    }

    void makeOps() {
        for (const llvm::BasicBlock& block : m_function) {
            m_starts[&block] = m_code->details.size();
            for (const llvm::Instruction& instruction : block) {
                // A phi gets an op after all if the run must stop at it, or its flags must be checked.
                if (!llvm::isa<llvm::PHINode>(instruction) || hasHoles(instruction) || !isFullyModelled(instruction) ||
                    instruction.hasPoisonGeneratingFlags())
                    m_code->details.push_back({.instruction = &instruction});
            }
        }
        for (Detail& detail : m_code->details) {
            for (const llvm::Value* operand : detail.instruction->operand_values())
                detail.operands.push_back(m_code->registers.lookup(operand));
            const auto operand = [&](std::size_t index) {
                return index < detail.operands.size() ? detail.operands[index] : 0;
            };
            m_code->ops.push_back({.result = m_code->registers[detail.instruction],
                                   .a = operand(0),
                                   .b = operand(1),
                                   .c = operand(2),
                                   .detail = &detail});
        }
    }

    Edge makeEdge(const llvm::Instruction& terminator, unsigned successor) {
        const llvm::BasicBlock& target = *terminator.getSuccessor(successor);
        Edge edge{terminator.getParent(), successor, &m_code->ops[m_starts[&target]], m_program.newCounter()};
        for (const llvm::PHINode& phi : target.phis()) {
            const llvm::Value* value = phi.getIncomingValueForBlock(edge.from);
            const auto* other = llvm::dyn_cast<llvm::PHINode>(value);
            edge.movesOverlap |= other && other->getParent() == &target;
            for (std::uint32_t cell = 0; cell < cellsOf(phi); ++cell)
                edge.moves.emplace_back(m_code->registers[value] + cell, m_code->registers[&phi] + cell);
        }
        return edge;
    }

    bool isFullyModelled(const llvm::Instruction& instruction) const {
        return !m_unmodelled.contains(&instruction) &&
               llvm::none_of(instruction.operand_values(),
                             [&](const llvm::Value* operand) { return m_unmodelled.contains(operand); });
    }

    void chooseHandler(Op& op, Detail& detail) const {
        const llvm::Instruction& instruction = *detail.instruction;
        if (isOpenEnd(instruction) || hasHoles(instruction))
            detail.general = stopUnfinished;
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
            detail.callee = m_program.codeOf(llvm::dyn_cast<llvm::Function>(call->getCalledOperand()));
        for (const auto family : {decodeInteger, decodeFloat, decodeCast, decodeSelection, decodeMemory, decodeAddress,
                                  decodeControl, decodeUnwinding, decodeIntrinsic, decodeCall}) {
            if (!detail.general && isFullyModelled(instruction))
                family(op, detail);
        }
        detail.general = detail.general ? detail.general : stopUnsupported;
        op.run = op.run ? op.run : detail.general;
    }

    Program& m_program;
    const llvm::Function& m_function;
    Code* m_code;
    llvm::DenseMap<const llvm::BasicBlock*, std::size_t> m_starts;
    llvm::SmallPtrSet<const llvm::Value*, 4> m_unmodelled;
};

} // namespace

void decode(Program& program, Code& code) {
    Decoder(program, code).run();
}

} // namespace irloom::step
