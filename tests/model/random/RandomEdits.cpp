#include "tests/model/random/RandomEdits.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/FormEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"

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

const EditMakers makers{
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
