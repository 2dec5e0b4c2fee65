#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/warnings/Address.h"
#include "model/diagnostics/warnings/Warnings.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/module/VariableEdits.h"

#include <llvm/IR/IntrinsicInst.h>

namespace irloom {

namespace {

struct Access {
    const llvm::Instruction& instruction;
    const llvm::Value& pointer;
    /// That of the pointer.
    unsigned slot = 0;
    bool writes = false;
    /// 0 if it is not known.
    std::int64_t bytes = 0;
};

std::int64_t bytesOf(llvm::Type* type, const llvm::DataLayout& layout) {
    if (!type->isSized() || type->isScalableTy())
        return 0;
    const std::uint64_t bytes = layout.getTypeStoreSize(type).getFixedValue();
    return llvm::isUInt<32>(bytes) ? static_cast<std::int64_t>(bytes) : 0;
}

std::int64_t bytesOf(const llvm::Value& length) {
    const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(&length);
    return constant && constant->getValue().isIntN(32) ? static_cast<std::int64_t>(constant->getZExtValue()) : 0;
}

void reportConstant(Inspection& inspection, const Access& access, const llvm::GlobalVariable& variable) {
    Diagnostic& problem = inspection.warning(
        Code::StoreToConstant, access.instruction,
        sentence(
            "{0} is declared constant, so writing to it is undefined: the program may crash, or keep the old value.",
            nameOf(variable)));
    problem.operand = access.slot;
    inspection.relate(problem, variable, nameOf(variable) + " is declared here");
    offer(problem, sentence("Change {0} from constant to global", nameOf(variable)),
          SetConstness{inspection.id(variable), false});
    if (access.instruction.use_empty())
        offer(problem, "Delete " + inspection.describe(access.instruction),
              Delete{{inspection.id(access.instruction)}});
}

const llvm::ConstantInt* lastIndexOf(const llvm::GetElementPtrInst& step) {
    const auto* index = llvm::dyn_cast<llvm::ConstantInt>(step.getOperand(step.getNumOperands() - 1));
    return index && index->getValue().isSignedIntN(32) ? index : nullptr;
}

/// Whether a lone index steps over whole aggregates, and would do as the number of an element.
bool lacksLeadingZero(const llvm::GetElementPtrInst& step) {
    const llvm::ConstantInt* index = lastIndexOf(step);
    if (!index || step.getNumIndices() != 1 || index->getSExtValue() <= 0)
        return false;
    const llvm::Type* type = step.getSourceElementType();
    if (type->isStructTy())
        return index->getZExtValue() < type->getStructNumElements();
    return type->isArrayTy() && index->getZExtValue() < type->getArrayNumElements();
}

void insertLeadingZero(Recipe& step) {
    if (step.form.type->isStructTy())
        step.retype(1, llvm::Type::getInt32Ty(step.context()));
    step.operands.insert(step.operands.begin() + 1, llvm::Constant::getNullValue(step.typeOf(1)));
}

/// Offers the nearest last index that is within bounds. `excess` is negative before the object's start.
void offerNearestIndex(Inspection& inspection, Diagnostic& problem, const llvm::GetElementPtrInst& step,
                       std::int64_t excess) {
    const llvm::ConstantInt* index = lastIndexOf(step);
    const std::int64_t stride = bytesOf(step.getResultElementType(), step.getDataLayout());
    if (!index || stride == 0)
        return;
    const std::int64_t nearest = index->getSExtValue() - (excess > 0 ? llvm::divideCeilSigned(excess, stride)
                                                                     : llvm::divideFloorSigned(excess, stride));
    if (nearest < 0 || !llvm::isIntN(std::min(index->getBitWidth(), 64U), nearest))
        return;
    problem.operand = step.getNumIndices();
    offer(problem, sentence("Use index {0}", nearest),
          SetOperand{{inspection.id(step), step.getNumIndices()},
                     Literal{llvm::ConstantInt::get(index->getType(), nearest)}});
}

void offerOtherSize(Inspection& inspection, Diagnostic& problem, const Access& access) {
    llvm::Type* held = contentTypeOf(access.pointer);
    if (!held || !llvm::isa<llvm::LoadInst, llvm::StoreInst>(access.instruction))
        return;
    llvm::Type* used = llvm::getLoadStoreType(&access.instruction);
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&access.pointer))
        offer(problem, sentence("Allocate {0} instead", nameOf(*used)), SetType{inspection.id(*slot), used});
    offer(problem, sentence("{0} {1} instead", access.writes ? "Store" : "Load", nameOf(*held)),
          SetType{inspection.id(access.instruction), held});
}

void reportOutOfBounds(Inspection& inspection, const Access& access, const llvm::Value& object, std::int64_t offset,
                       std::int64_t size) {
    const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(&access.pointer);
    Diagnostic& problem = inspection.warning(Code::OutOfBounds, access.instruction,
                                             sentence("This {0} {1} {2} at offset {3} of {4}, which is only {5} long.",
                                                      access.instruction.getOpcodeName(),
                                                      access.writes ? "writes" : "reads", counted(access.bytes, "byte"),
                                                      offset, inspection.name(object), counted(size, "byte")));
    inspection.relate(problem, object, inspection.name(object) + " is defined here");
    if (!step) {
        problem.operand = access.slot;
        return offerOtherSize(inspection, problem, access);
    }
    problem.subject = inspection.id(*step);
    problem.message =
        sentence("{0} leads outside {1}: the {2} {3} {4} at offset {5}, and {1} is only {6} long.",
                 inspection.name(*step), inspection.name(object), access.instruction.getOpcodeName(),
                 access.writes ? "writes" : "reads", counted(access.bytes, "byte"), offset, counted(size, "byte"));
    inspection.relate(problem, access.instruction, access.writes ? "it is written here" : "it is read here");
    if (lacksLeadingZero(*step)) {
        problem.message += sentence(" The first index steps over whole {0}s.", nameOf(*step->getSourceElementType()));
        problem.operand = 1;
        offer(problem, "Insert a leading 0 index",
              AlterInstruction{"Insert index", inspection.id(*step), insertLeadingZero});
    } else {
        offerNearestIndex(inspection, problem, *step, offset < 0 ? offset : offset + access.bytes - size);
    }
}

void checkAccess(Inspection& inspection, const Access& access) {
    const llvm::DataLayout& layout = access.instruction.getDataLayout();
    const auto [object, offset] = addressOf(access.pointer, layout);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
    if (access.writes && variable && variable->isConstant())
        return reportConstant(inspection, access, *variable);
    const auto size = sizeOf(*object, layout);
    if (offset && size && access.bytes > 0 && (*offset < 0 || *offset + access.bytes > *size))
        reportOutOfBounds(inspection, access, *object, *offset, *size);
}

void checkBlockOperation(Inspection& inspection, const llvm::MemIntrinsic& call) {
    if (call.arg_size() < 3)
        return;
    const std::int64_t bytes = bytesOf(*call.getArgOperand(2));
    checkAccess(inspection, {call, *call.getArgOperand(0), 1, true, bytes});
    if (llvm::isa<llvm::MemTransferInst>(call))
        checkAccess(inspection, {call, *call.getArgOperand(1), 2, false, bytes});
}

} // namespace

void checkAccesses(Inspection& inspection, const llvm::Instruction& instruction) {
    const auto check = [&](unsigned slot, bool writes, const llvm::Value* value) {
        checkAccess(inspection, {instruction, *instruction.getOperand(slot), slot, writes,
                                 bytesOf(value->getType(), instruction.getDataLayout())});
    };
    if (llvm::isa<llvm::LoadInst>(instruction))
        check(0, false, &instruction);
    else if (llvm::isa<llvm::StoreInst>(instruction))
        check(1, true, instruction.getOperand(0));
    else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
        check(0, true, instruction.getOperand(1));
    else if (const auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
        checkBlockOperation(inspection, *call);
}

} // namespace irloom
