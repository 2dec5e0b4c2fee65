#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

llvm::Instruction::CastOps castOf(const Recipe& r) {
    return static_cast<llvm::Instruction::CastOps>(r.form.opcode);
}

/// The types that a cast tries, likeliest first.
std::vector<llvm::Type*> usualTypes(const Recipe& r) {
    llvm::LLVMContext& context = r.context();
    return {integer(r),
            integer(r, 64),
            llvm::Type::getDoubleTy(context),
            llvm::Type::getFloatTy(context),
            pointer(r),
            integer(r, 8),
            integer(r, 1),
            integer(r, 128),
            llvm::Type::getHalfTy(context),
            llvm::Type::getFP128Ty(context),
            llvm::PointerType::get(context, 1)};
}

bool chooseDestination(Recipe& r) {
    llvm::Type* from = r.typeOf(0);
    const auto suits = [&](llvm::Type* to) {
        return to && to != from && llvm::CastInst::castIsValid(castOf(r), from, to);
    };
    if (suits(r.form.type))
        return true;
    for (llvm::Type* scalar : usualTypes(r)) {
        if (llvm::Type* to = from->getWithNewType(scalar); suits(to)) {
            r.form.type = to;
            return true;
        }
    }
    return false;
}

void start(Recipe& r) {
    const bool givesAddress = r.form.opcode == Opcode::PtrToInt || r.form.opcode == Opcode::PtrToAddr;
    r.form.type = givesAddress ? r.host->getDataLayout().getAddressType(pointer(r)) : nullptr;
    for (llvm::Type* from : usualTypes(r)) {
        r.operands = {r.hole(from)};
        if (chooseDestination(r))
            return;
    }
}

void setDestination(Recipe& r, llvm::Type* to) {
    r.form.type = to;
    for (llvm::Type* from : usualTypes(r)) {
        if (r.isHole(0) && !llvm::CastInst::castIsValid(castOf(r), r.typeOf(0), to))
            r.retype(0, to->getWithNewType(from));
    }
}

Result check(const Recipe& r) {
    IRLOOM_TRY(requireValueType(r.form.type));
    const OpcodeInfo& info = infoOf(r.form.opcode);
    if (!llvm::CastInst::castIsValid(castOf(r), r.typeOf(0), r.form.type))
        return refuse("{0} cannot turn {1} into {2}: it {3}.", info.name(), nameOf(*r.typeOf(0)), nameOf(*r.form.type),
                      info.help);
    return r.form.type;
}

llvm::Value* build(Builder& b, const Recipe& r) {
    // Even without a folder, CreateCast gives back an operand that already has the type.
    if (r.typeOf(0) == r.form.type)
        return b.Insert(llvm::CastInst::Create(castOf(r), r.operands[0], r.form.type));
    return b.CreateCast(castOf(r), r.operands[0], r.form.type);
}

OpcodeInfo cast(Opcode opcode, std::string_view help) {
    return {.opcode = opcode,
            .category = Category::Casts,
            .help = help,
            .operandNames = {"Value"},
            .operands = {1},
            .start = start,
            .check = check,
            .build = build,
            .adapt = [](Recipe& r, unsigned) { chooseDestination(r); },
            .setType = setDestination};
}

} // namespace

std::vector<OpcodeInfo> castOpcodes() {
    return {
        cast(Opcode::Trunc, "narrows an integer by dropping its high bits"),
        cast(Opcode::ZExt, "widens an unsigned integer with zeros"),
        cast(Opcode::SExt, "widens a signed integer with copies of its sign bit"),
        cast(Opcode::SIToFP, "converts a signed integer to the nearest floating-point number"),
        cast(Opcode::UIToFP, "converts an unsigned integer to the nearest floating-point number"),
        cast(Opcode::FPToSI, "rounds a floating-point number toward zero, to a signed integer"),
        cast(Opcode::FPToUI, "rounds a floating-point number toward zero, to an unsigned integer"),
        cast(Opcode::FPTrunc, "rounds a floating-point number to a narrower format"),
        cast(Opcode::FPExt, "converts a floating-point number to a wider format, exactly"),
        cast(Opcode::PtrToInt, "turns a pointer into an integer that can be turned back"),
        cast(Opcode::PtrToAddr, "gives a pointer's address alone, without the right to access it"),
        cast(Opcode::IntToPtr, "turns an integer into a pointer"),
        cast(Opcode::BitCast, "reads the same bits as another type of the same size"),
        cast(Opcode::AddrSpaceCast, "converts a pointer to another address space"),
    };
}

} // namespace irloom
