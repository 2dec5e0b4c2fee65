#include "model/edits/surgery/Writes.h"

#include "model/catalogue/opcodes/Families.h"

namespace irloom {

namespace {

/// The operand with the address, if wiring `value` to `operand` would change the type that is written there.
std::optional<unsigned> addressOfRetyped(const Recipe& recipe, unsigned operand, const llvm::Value& value) {
    const unsigned address = recipe.form.opcode == Opcode::Store ? 1 : 0;
    const bool writes =
        llvm::is_contained({Opcode::Store, Opcode::AtomicRMW, Opcode::AtomicCmpXchg}, recipe.form.opcode);
    return writes && operand != address && value.getType() != recipe.typeOf(operand) ? std::optional(address)
                                                                                     : std::nullopt;
}

} // namespace

bool isMisplacedAddress(const Recipe& recipe, unsigned operand, const llvm::Value& value) {
    const std::optional<unsigned> address = addressOfRetyped(recipe, operand, value);
    return address && value.getType()->isPointerTy() &&
           (recipe.isHole(*address) || recipe.operands[*address] == &value);
}

llvm::Error checkWrittenType(const Recipe& recipe, unsigned operand, const llvm::Value& value) {
    const std::optional<unsigned> address = addressOfRetyped(recipe, operand, value);
    if (!address)
        return llvm::Error::success();
    const std::string_view opcode = infoOf(recipe.form.opcode).name();
    if (isMisplacedAddress(recipe, operand, value))
        return refuse("{0} is an address, and {1} takes its address {2}. To write the pointer itself, first set the "
                      "type to ptr.",
                      nameOf(value), opcode, *address == 0 ? "first" : "second");
    if (recipe.isHole(operand) && rules::pointeeOf(recipe.operands[*address]) != recipe.typeOf(operand))
        return llvm::Error::success();
    // A constant written to an address that is still to be chosen settles nothing.
    if (recipe.isHole(*address) && llvm::isa<llvm::ConstantData>(recipe.operands[operand]))
        return llvm::Error::success();
    return refuse("This {0} writes {1}, but {2} is {3}. To write that, first change the type.", opcode,
                  nameOf(*recipe.typeOf(operand)), nameOf(value), nameOf(*value.getType()));
}

} // namespace irloom
