#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

using Gep = llvm::GetElementPtrInst;

llvm::ArrayRef<llvm::Value*> indicesOf(const Recipe& r) {
    return llvm::ArrayRef(r.operands).drop_front();
}

llvm::Align alignmentFor(const Recipe& r, llvm::Type* type) {
    return r.form.alignment.value_or(r.host->getDataLayout().getABITypeAlign(type));
}

llvm::Type* scalarPointee(const llvm::Value* address) {
    llvm::Type* type = pointeeOf(address);
    return type && type->isSingleValueType() ? type : nullptr;
}

llvm::Error checkOrdering(const Recipe& r, llvm::AtomicOrdering forbidden) {
    if (r.form.ordering == forbidden || r.form.ordering == llvm::AtomicOrdering::AcquireRelease)
        return refuse("A {0} cannot be {1}.", infoOf(r.form.opcode).name(), llvm::toIRString(r.form.ordering));
    return llvm::Error::success();
}

Result checkAlloca(const Recipe& r) {
    IRLOOM_TRY(requireSized(r.form.type));
    IRLOOM_TRY(require(r.typeOf(0)->isIntegerTy(), r, 0, "an integer"));
    return llvm::PointerType::get(r.context(), r.form.addressSpace);
}

llvm::Value* buildAlloca(Builder& b, const Recipe& r) {
    llvm::AllocaInst* slot = b.CreateAlloca(r.form.type, r.form.addressSpace, r.operands[0]);
    slot->setAlignment(r.form.alignment.value_or(slot->getAlign()));
    return slot;
}

Result checkLoad(const Recipe& r) {
    IRLOOM_TRY(requireSized(r.form.type));
    IRLOOM_TRY(requirePointer(r, 0));
    IRLOOM_TRY(checkOrdering(r, llvm::AtomicOrdering::Release));
    return r.form.type;
}

template <class Access>
Access* ordered(Access* access, const Form& form) {
    if (form.ordering != llvm::AtomicOrdering::NotAtomic)
        access->setAtomic(form.ordering, form.scope);
    return access;
}

Result checkStore(const Recipe& r) {
    IRLOOM_TRY(requireSized(r.typeOf(0)));
    IRLOOM_TRY(requirePointer(r, 1));
    IRLOOM_TRY(checkOrdering(r, llvm::AtomicOrdering::Acquire));
    return nothing(r);
}

void setStoredType(Recipe& r, llvm::Type* type) {
    r.retype(0, type);
    r.form.alignment.reset();
}

void adaptStore(Recipe& r, unsigned wired) {
    if (wired == 0 && r.isHole(1))
        r.form.alignment.reset();
    if (llvm::Type* type = scalarPointee(r.operands[1]); wired == 1 && type && r.isHole(0))
        setStoredType(r, type);
}

Result checkAddress(const Recipe& r) {
    IRLOOM_TRY(require(r.typeOf(0)->isPtrOrPtrVectorTy(), r, 0, "a pointer"));
    IRLOOM_TRY(r.operands.size() > 1 || !r.form.type ? requireSized(r.form.type) : llvm::Error::success());
    const llvm::VectorType* lanes = nullptr;
    for (unsigned operand = 0; operand < r.operands.size(); ++operand) {
        IRLOOM_TRY(require(operand == 0 || r.typeOf(operand)->isIntOrIntVectorTy(), r, operand, "an integer"));
        const auto* vector = llvm::dyn_cast<llvm::VectorType>(r.typeOf(operand));
        IRLOOM_TRY(require(!vector || !lanes || vector->getElementCount() == lanes->getElementCount(), r, operand,
                           "as many lanes as its other vectors have"));
        lanes = vector ? vector : lanes;
    }
    if (!Gep::getIndexedType(r.form.type, indicesOf(r)))
        return refuse("These indices do not lead into {0}. The first steps over whole objects, each further one goes "
                      "a level in, and a struct's field is chosen by a constant i32.",
                      nameOf(*r.form.type));
    return Gep::getGEPReturnType(r.operands[0], indicesOf(r));
}

void addIndex(Recipe& r) {
    const bool entersStruct = r.operands.size() > 1 && Gep::getIndexedType(r.form.type, indicesOf(r))->isStructTy();
    r.operands.push_back(entersStruct ? llvm::ConstantInt::get(integer(r), 0) : r.hole(integer(r, 64)));
}

void setIndexedType(Recipe& r, llvm::Type* type) {
    r.form.type = type;
    while (!Gep::getIndexedType(type, indicesOf(r)))
        r.operands.pop_back();
}

/// Pointing a fresh one at an array or a struct makes it choose an element of that.
void adaptAddress(Recipe& r, unsigned wired) {
    llvm::Type* pointee = pointeeOf(r.operands[0]);
    if (wired != 0 || !pointee || r.operands.size() != 2 || !r.isHole(1))
        return;
    r.form.type = pointee;
    if (pointee->isAggregateType()) {
        r.operands[1] = llvm::ConstantInt::get(integer(r, 64), 0);
        addIndex(r);
    }
}

} // namespace

std::vector<OpcodeInfo> memoryOpcodes() {
    return {
        {.opcode = Opcode::Alloca,
         .category = Category::Memory,
         .help = "reserves stack memory until the function returns, and gives its address",
         .resultName = "slot",
         .operandNames = {"Count"},
         .operands = {1},
         .start =
             [](Recipe& r) {
                 r.form.type = integer(r);
                 r.form.addressSpace = r.host->getDataLayout().getAllocaAddrSpace();
                 r.operands = {llvm::ConstantInt::get(integer(r), 1)};
             },
         .check = checkAlloca,
         .build = buildAlloca,
         .setType = setFormType},
        {.opcode = Opcode::Load,
         .category = Category::Memory,
         .help = "reads a value from the memory that a pointer points at",
         .resultName = "value",
         .operandNames = {"Address"},
         .operands = {1},
         .start =
             [](Recipe& r) {
                 r.form.type = integer(r);
                 r.operands = {r.hole(pointer(r))};
             },
         .check = checkLoad,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return ordered(b.CreateAlignedLoad(r.form.type, r.operands[0], alignmentFor(r, r.form.type)), r.form);
         },
         .adapt =
             [](Recipe& r, unsigned) {
                 if (llvm::Type* type = scalarPointee(r.operands[0]); type && type != r.form.type)
                     setFormType(r, type);
             },
         .setType = setFormType},
        {.opcode = Opcode::Store,
         .category = Category::Memory,
         .help = "writes a value to the memory that a pointer points at",
         .operandNames = {"Value", "Address"},
         .operands = {2},
         .start = [](Recipe& r) { r.operands = {r.hole(integer(r)), r.hole(pointer(r))}; },
         .check = checkStore,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return ordered(b.CreateAlignedStore(r.operands[0], r.operands[1], alignmentFor(r, r.typeOf(0))), r.form);
         },
         .adapt = adaptStore,
         .setType = setStoredType},
        {.opcode = Opcode::GetElementPtr,
         .category = Category::Memory,
         .help = "computes the address of an element or a field, without touching memory",
         .resultName = "address",
         .operandNames = {"Base", "Index"},
         .operands = {1, Count::any},
         .start =
             [](Recipe& r) {
                 r.form.type = integer(r);
                 r.operands = {r.hole(pointer(r)), r.hole(integer(r, 64))};
             },
         .check = checkAddress,
         .build = [](Builder& b, const Recipe& r) { return b.CreateGEP(r.form.type, r.operands[0], indicesOf(r)); },
         .adapt = adaptAddress,
         .setType = setIndexedType,
         .grow = addIndex},
    };
}

} // namespace irloom
