#include "codegen/worker/machine/MachineFreezer.h"

#include "codegen/worker/native/Tracing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/PseudoSourceValue.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

auto shownInstructions(const llvm::MachineBasicBlock& block) {
    return llvm::make_filter_range(block.instrs(), [](const llvm::MachineInstr& each) {
        return !each.isDebugInstr() && !each.isCFIInstruction() && !each.isBundle();
    });
}

auto shownOperands(const llvm::MachineInstr& instruction) {
    return llvm::make_filter_range(instruction.operands(), [](const llvm::MachineOperand& each) {
        return each.isReg() ? !each.isImplicit() : !each.isRegMask() && !each.isMetadata();
    });
}

/// Saving a register for the caller is no spill, though LLVM gives it the same kind of slot.
SlotUse slotUseOf(const llvm::MachineInstr& instruction) {
    const llvm::MachineFrameInfo& frame = instruction.getMF()->getFrameInfo();
    SlotUse use;
    for (const llvm::MachineMemOperand* access : instruction.memoperands()) {
        const auto* slot = llvm::dyn_cast_if_present<llvm::FixedStackPseudoSourceValue>(access->getPseudoValue());
        const auto isSavedThere = [slot](const llvm::CalleeSavedInfo& saved) {
            return !saved.isSpilledToReg() && saved.getFrameIdx() == slot->getFrameIndex();
        };
        if (slot && frame.isSpillSlotObjectIndex(slot->getFrameIndex()) &&
            llvm::none_of(frame.getCalleeSavedInfo(), isSavedThere)) {
            use.spills |= access->isStore();
            use.reloads |= access->isLoad();
        }
    }
    return use;
}

std::string spellOperand(const llvm::MachineOperand& operand, const llvm::MachineFunction& function) {
    const llvm::TargetRegisterInfo* target = function.getSubtarget().getRegisterInfo();
    const llvm::MachineRegisterInfo& registers = function.getRegInfo();
    std::string text;
    llvm::raw_string_ostream out(text);
    if (operand.isReg()) {
        out << llvm::printReg(operand.getReg(), target);
        if (operand.getSubReg())
            out << '.' << target->getSubRegIndexName(operand.getSubReg());
        if (operand.isDef() && operand.getReg().isVirtual()) {
            out << ':' << llvm::printRegClassOrBank(operand.getReg(), registers, target);
            if (const llvm::LLT type = registers.getType(operand.getReg()); type.isValid())
                out << '(' << type << ')';
        }
    } else if (operand.isImm() && operand.getParent()->isOperandSubregIdx(operand.getOperandNo())) {
        llvm::MachineOperand::printSubRegIdx(out, operand.getImm(), target);
    } else {
        operand.print(out, target);
    }
    return text;
}

/// LLVM's own printing, with every flag, implicit operand and memory access, is several times as wide.
std::string spellInstruction(const llvm::MachineInstr& instruction) {
    const llvm::MachineFunction& function = *instruction.getMF();
    std::vector<std::string> results;
    std::vector<std::string> operands;
    for (const llvm::MachineOperand& operand : shownOperands(instruction))
        (operands.empty() && operand.isReg() && operand.isDef() ? results : operands)
            .push_back(spellOperand(operand, function));
    return llvm::join(results, ", ") + (results.empty() ? "" : " = ") +
           function.getSubtarget().getInstrInfo()->getName(instruction.getOpcode()).str() +
           (operands.empty() ? "" : " ") + llvm::join(operands, ", ");
}

std::string labelOf(const llvm::MachineBasicBlock& block) {
    const llvm::BasicBlock* source = block.getBasicBlock();
    return "bb." + std::to_string(block.getNumber()) +
           (source && source->hasName() ? "." + source->getName().str() : "");
}

} // namespace

CodeSurvey surveyOf(const llvm::Function& function) {
    CodeSurvey survey;
    for (const llvm::BasicBlock& block : function) {
        survey.digest = llvm::hash_combine(survey.digest, &block);
        for (const llvm::Instruction& each : block) {
            const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&each);
            survey.digest = llvm::hash_combine(
                survey.digest, &each, each.getOpcode(), each.getType(), each.getRawSubclassOptionalData(),
                comparison ? comparison->getPredicate() : llvm::CmpInst::BAD_ICMP_PREDICATE,
                llvm::hash_combine_range(each.operand_values()));
            ++survey.instructions;
        }
    }
    return survey;
}

CodeSurvey surveyOf(const llvm::MachineFunction& function) {
    CodeSurvey survey;
    const auto add = [&survey](const auto&... parts) { survey.digest = llvm::hash_combine(survey.digest, parts...); };
    for (const llvm::MachineBasicBlock& block : function) {
        add(block.getNumber(), llvm::hash_combine_range(block.successors()));
        for (const llvm::MachineInstr& each : shownInstructions(block)) {
            add(each.getOpcode());
            for (const llvm::MachineOperand& operand : shownOperands(each)) {
                add(operand);
                if (operand.isReg() && operand.isDef() && operand.getReg().isVirtual())
                    add(function.getRegInfo().getRegClassOrRegBank(operand.getReg()).getOpaqueValue());
            }
            const SlotUse use = slotUseOf(each);
            survey.spills += use.spills;
            survey.reloads += use.reloads;
            ++survey.instructions;
        }
    }
    return survey;
}

FrozenFunction MachineFreezer::freeze(const llvm::MachineFunction& function, const std::string& name) {
    const auto former = std::exchange(m_ids, decltype(m_ids)());
    const auto idOf = [&](Identity identity) {
        const std::uint32_t id = former.lookup(identity);
        return m_ids[identity] = id != 0 ? id : ++m_last;
    };
    llvm::DenseMap<const llvm::MachineBasicBlock*, int> indices;
    for (const auto [index, block] : llvm::enumerate(function))
        indices[&block] = static_cast<int>(index);

    FrozenFunction frozen{.header = "; Machine IR of " + name, .isMachine = true};
    for (const llvm::MachineBasicBlock& block : function) {
        FrozenBlock& listed = frozen.blocks.emplace_back(FrozenBlock{
            BlockId(idOf({&block, reinterpret_cast<std::uintptr_t>(block.getBasicBlock())})), labelOf(block)});
        for (const llvm::MachineInstr& each : shownInstructions(block))
            listed.lines.push_back({InstructionId(idOf({&each, each.getOpcode()})), spellInstruction(each),
                                    originOf(each.getDebugLoc()), slotUseOf(each)});
        for (const llvm::MachineBasicBlock* next : block.successors())
            listed.ports.push_back({indices.lookup(next), next->isEHPad() ? PortKind::Unwind : PortKind::Always,
                                    next->isEHPad() ? "unwind" : ""});
    }
    return frozen;
}

} // namespace irloom
