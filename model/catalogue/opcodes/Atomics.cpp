#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

using llvm::AtomicOrdering;

void startAccess(Recipe& r) {
    r.form.ordering = r.form.failureOrdering = AtomicOrdering::SequentiallyConsistent;
    r.operands.assign(infoOf(r.form.opcode).operands.least, r.hole(integer(r)));
    r.operands[0] = r.hole(pointer(r));
}

llvm::Error checkAccess(const Recipe& r) {
    IRLOOM_TRY(requirePointer(r, 0));
    IRLOOM_TRY(requireSized(r.typeOf(1)));
    IRLOOM_TRY(require(!r.typeOf(1)->isScalableTy(), r, 1, "a value of fixed size"));
    if (!llvm::isStrongerThanUnordered(r.form.ordering))
        return refuse("{0} must be at least monotonic.", infoOf(r.form.opcode).name());
    return llvm::Error::success();
}

std::uint64_t bytesOf(const Recipe& r) {
    return r.host->getDataLayout().getTypeStoreSize(r.typeOf(1)).getFixedValue();
}

llvm::Align alignmentOf(const Recipe& r) {
    return r.form.alignment.value_or(llvm::Align(std::bit_ceil(std::min<std::uint64_t>(bytesOf(r), 1U << 16))));
}

void setAccessType(Recipe& r, llvm::Type* type) {
    retypeFrom<1>(r, type);
    r.form.alignment.reset();
}

void adaptAccess(Recipe& r, unsigned wired) {
    if (wired == 0)
        return;
    setAccessType(r, r.typeOf(wired));
    if (r.form.operation == llvm::AtomicRMWInst::Add && r.typeOf(wired)->isFPOrFPVectorTy())
        r.form.operation = llvm::AtomicRMWInst::FAdd;
}

Result checkExchange(const Recipe& r) {
    IRLOOM_TRY(checkAccess(r));
    IRLOOM_TRY(requireType(r, 2, r.typeOf(1)));
    if (!llvm::AtomicCmpXchgInst::isValidFailureOrdering(r.form.failureOrdering))
        return refuse("A cmpxchg that fails only reads, so that ordering must be monotonic, acquire or seq_cst.");
    return llvm::StructType::get(r.typeOf(1), integer(r, 1));
}

Result checkUpdate(const Recipe& r) {
    IRLOOM_TRY(checkAccess(r));
    const llvm::Type* type = r.typeOf(1);
    if (r.form.operation == llvm::AtomicRMWInst::Xchg)
        IRLOOM_TRY(require(type->isIntOrPtrTy() || type->isFloatingPointTy(), r, 1, "a number or a pointer"));
    else if (llvm::AtomicRMWInst::isFPOperation(r.form.operation))
        IRLOOM_TRY(require(type->isFPOrFPVectorTy(), r, 1, "a floating-point number"));
    else
        IRLOOM_TRY(require(type->isIntegerTy(), r, 1, "an integer"));
    IRLOOM_TRY(require(llvm::isPowerOf2_64(bytesOf(r)), r, 1, "a size of 1, 2, 4, 8 or 16 bytes"));
    return r.typeOf(1);
}

Result checkFence(const Recipe& r) {
    if (!llvm::isStrongerThanMonotonic(r.form.ordering))
        return refuse("A fence must be acquire, release, acq_rel or seq_cst.");
    return nothing(r);
}

} // namespace

std::vector<OpcodeInfo> atomicOpcodes() {
    return {
        {.opcode = Opcode::AtomicRMW,
         .category = Category::Atomics,
         .help = "reads, changes and writes memory as one step, and gives the old value",
         .resultName = "old",
         .operandNames = {"Address", "Value"},
         .operands = {2},
         .start = startAccess,
         .check = checkUpdate,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateAtomicRMW(r.form.operation, r.operands[0], r.operands[1], alignmentOf(r), r.form.ordering,
                                      r.form.scope);
         },
         .adapt = adaptAccess,
         .setType = setAccessType},
        {.opcode = Opcode::AtomicCmpXchg,
         .category = Category::Atomics,
         .help = "stores a new value if memory holds the expected one; gives the old value and whether it stored",
         .resultName = "exchange",
         .operandNames = {"Address", "Expected", "New"},
         .operands = {3},
         .start = startAccess,
         .check = checkExchange,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateAtomicCmpXchg(r.operands[0], r.operands[1], r.operands[2], alignmentOf(r), r.form.ordering,
                                          r.form.failureOrdering, r.form.scope);
         },
         .adapt = adaptAccess,
         .setType = setAccessType},
        {.opcode = Opcode::Fence,
         .category = Category::Atomics,
         .help = "orders the memory accesses around it, as other threads see them",
         .start = [](Recipe& r) { r.form.ordering = AtomicOrdering::SequentiallyConsistent; },
         .check = checkFence,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateFence(r.form.ordering, r.form.scope);
         }},
    };
}

} // namespace irloom
