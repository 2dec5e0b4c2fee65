#include "tests/model/random/RandomEdits.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/FormEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/calls/ExtractBlocks.h"
#include "model/edits/calls/InlineCall.h"
#include "model/edits/calls/ParameterEdits.h"
#include "model/edits/code/Drops.h"
#include "model/edits/code/InsertCode.h"
#include "model/edits/code/SetComments.h"
#include "model/edits/code/SetDirectives.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/flow/Restructuring.h"
#include "model/snippet/CodeText.h"
#include "tests/model/InsertInstruction.h"

namespace irloom {

namespace {

Edit drop(Dice& d) {
    const Opcode opcode =
        d.oneIn(3) ? d.among(std::array{Opcode::PHI, Opcode::Br, Opcode::Call}) : d.among(catalogue()).opcode;
    return DropInstruction{paletteItem(opcode, d.oneIn(2)), d.position(), d.function()};
}

Form alteredForm(Dice& d, InstructionId id) {
    using enum llvm::AtomicOrdering;
    const llvm::Instruction* instruction = d.snapshot().find(id);
    Form form = instruction ? formOf(*instruction) : Form{.opcode = Opcode::Add};
    form.flags ^= d.among(allFlags()).flag;
    if (d.oneIn(3))
        form.predicate = static_cast<llvm::CmpInst::Predicate>(d.below(llvm::CmpInst::BAD_ICMP_PREDICATE));
    if (d.oneIn(3))
        form.alignment = llvm::Align(1U << d.below(5));
    if (d.oneIn(3))
        form.ordering = d.among(std::array{NotAtomic, Unordered, Monotonic, Acquire, Release, AcquireRelease});
    if (d.oneIn(4))
        form.indices = {static_cast<int>(d.below(5)) - 1};
    if (d.oneIn(6))
        form.opcode = d.among(catalogue()).opcode;
    return form;
}

Edit setOperand(Dice& d) {
    return SetOperand{d.slot(), d.operand()};
}

Edit insertText(Dice& d, const std::string& text, CodeSource source, InstructionId replaces) {
    const llvm::Instruction* replaced = d.snapshot().find(replaces);
    const Position position = replaced ? Position{d.snapshot().idOf(replaced->getParent())} : d.position();
    const auto snippet =
        llvm::expectedToOptional(prepareSnippet(d.snapshot(), d.snapshot().functionOf(position.block), text, source));
    return snippet ? Edit(InsertCode{*snippet, position, replaces}) : drop(d);
}

Edit paste(Dice& d) {
    const std::vector<ValueId> copied{d.value(), d.oneIn(2) ? ValueId(d.instruction()) : d.block()};
    return insertText(d, clipboardText(d.snapshot(), copied), CodeSource::Pasted, {});
}

Edit type(Dice& d) {
    const InstructionId model = d.instruction();
    const std::string line = d.snapshot().find(model) ? editableLine(d.snapshot(), model) : "oops";
    return insertText(d, line, CodeSource::Typed, d.among(std::array{model, d.instruction(), InstructionId()}));
}

/// Of all calls that have a body to inline, since few instructions are such.
Edit inlineCall(Dice& d) {
    std::vector<InstructionId> calls{d.instruction()};
    for (const llvm::Function& function : d.snapshot().module())
        for (const llvm::User* user : function.users())
            if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user); call && !function.empty())
                calls.push_back(d.snapshot().idOf(call));
    return InlineCall{d.among(calls)};
}

Edit extract(Dice& d) {
    std::vector<BlockId> blocks{d.block()};
    for (const llvm::BasicBlock* block = d.snapshot().find(blocks.back());
         block && block->back().getNumSuccessors() > 0 && d.oneIn(2);) {
        block = block->back().getSuccessor(d.below(block->back().getNumSuccessors()));
        blocks.push_back(d.snapshot().idOf(block));
    }
    return ExtractBlocks{blocks, d.name()};
}

ArgumentId parameter(Dice& d) {
    const llvm::Function* function = d.snapshot().find(d.function());
    return function && !function->arg_empty() ? d.snapshot().idOf(function->getArg(d.below(function->arg_size())))
                                              : ArgumentId();
}

const EditMakers makers{
    inlineCall,
    extract,
    [](Dice& d) -> Edit { return MoveParameter{parameter(d), static_cast<int>(d.below(5)) - 2}; },
    [](Dice& d) -> Edit { return RemoveParameter{parameter(d)}; },
    [](Dice& d) -> Edit {
        const InstructionId id = d.instruction();
        std::vector<Opcode> opcodes = otherOpcodesFor(d.snapshot(), id);
        opcodes.push_back(d.among(catalogue()).opcode);
        return ChangeOpcode{id, d.among(opcodes)};
    },
    paste,
    type,
    [](Dice& d) -> Edit { return DropPattern{static_cast<Pattern>(1 + d.below(4)), d.position()}; },
    [](Dice& d) -> Edit { return DropIntrinsic{llvm::Intrinsic::smax, d.position(), std::vector{d.type()}}; },
    [](Dice& d) -> Edit { return SetComments{d.value(), {d.name()}, d.name()}; },
    [](Dice& d) -> Edit { return SplitBlock{d.instruction()}; },
    [](Dice& d) -> Edit { return MergeBlock{d.block()}; },
    [](Dice& d) -> Edit { return DuplicateBlock{d.block()}; },
    [](Dice& d) -> Edit { return SplitEdge{d.edge()}; },
    [](Dice& d) -> Edit { return ReorderBlock{d.block(), d.below(4)}; },
    [](Dice& d) -> Edit { return ReplaceUses{d.value(), d.operand()}; },
    [](Dice& d) -> Edit { return MoveToStack{d.value()}; },
    [](Dice& d) -> Edit { return PromoteSlot{d.instruction()}; },
    [](Dice& d) -> Edit { return InsertPhis{d.instruction()}; },
    [](Dice& d) -> Edit {
        return WireThroughCast{d.slot(), d.value(), d.among(std::array{Opcode::SExt, Opcode::Trunc, Opcode::SIToFP})};
    },
    drop,
    drop,
    drop,
    setOperand,
    setOperand,
    setOperand,
    [](Dice& d) -> Edit { return MoveInstruction{d.instruction(), d.position()}; },
    [](Dice& d) -> Edit { return AddOperand{d.instruction()}; },
    [](Dice& d) -> Edit { return RemoveOperand{d.slot()}; },
    [](Dice& d) -> Edit { return SetType{d.instruction(), d.type()}; },
    [](Dice& d) -> Edit {
        const InstructionId id = d.instruction();
        return SetForm{id, alteredForm(d, id)};
    },
    [](Dice& d) -> Edit {
        return InsertInstruction{
            d.position(), alteredForm(d, d.instruction()), {d.operand(), d.operand()}, {}, d.name()};
    },
    [](Dice& d) -> Edit { return SetSuccessor{d.edge(), d.oneIn(4) ? BlockId() : d.block()}; },
    [](Dice& d) -> Edit { return DeleteEdge{d.edge()}; },
    [](Dice& d) -> Edit { return SpliceBlock{d.edge(), d.block()}; },
    [](Dice& d) -> Edit { return AddBlock{d.function(), d.name(), Place{8, -16}}; },
    [](Dice& d) -> Edit { return SetDirectives{"Pin run", {"expect @f() = " + std::to_string(d.below(9))}}; },
    [](Dice& d) -> Edit { return PlaceBlocks{{{d.block(), Place{static_cast<int>(d.below(900)), 40}}}}; },
    [](Dice& d) -> Edit { return Rename{d.value(), d.name()}; },
    [](Dice& d) -> Edit { return Delete{{d.value()}}; },
    [](Dice& d) -> Edit { return Delete{{d.instruction(), d.block(), d.instruction()}}; },
    [](Dice& d) -> Edit { return Sequence{"Two edits", {drop(d), setOperand(d)}}; },
};

} // namespace

Edit randomEdit(Dice& dice) {
    return dice.among(dice.oneIn(5) ? moduleEditMakers() : makers)(dice);
}

} // namespace irloom
