#include "model/catalogue/opcodes/Families.h"

namespace irloom::rules {

llvm::Type* integer(const Recipe& recipe, unsigned bits) {
    return llvm::Type::getIntNTy(recipe.context(), bits);
}

llvm::Type* pointer(const Recipe& recipe) {
    return llvm::PointerType::get(recipe.context(), 0);
}

llvm::Type* nothing(const Recipe& recipe) {
    return llvm::Type::getVoidTy(recipe.context());
}

llvm::Error require(bool holds, const Recipe& recipe, unsigned operand, llvm::StringRef wanted) {
    if (holds)
        return llvm::Error::success();
    const OpcodeInfo& info = infoOf(recipe.form.opcode);
    const std::string type = nameOf(*recipe.typeOf(operand));
    if (recipe.isHole(operand))
        return refuse("{0} needs {1} here, not {2}.", info.name(), wanted, type);
    return refuse("{0} needs {1} here, but {2} is {3}.", info.name(), wanted, nameOf(*recipe.operands[operand]), type);
}

llvm::Error requireType(const Recipe& recipe, unsigned operand, const llvm::Type* wanted) {
    return recipe.typeOf(operand) == wanted ? llvm::Error::success() : require(false, recipe, operand, nameOf(*wanted));
}

llvm::Error requirePointer(const Recipe& recipe, unsigned operand) {
    return require(recipe.typeOf(operand)->isPointerTy(), recipe, operand, "a pointer");
}

llvm::Error requireValueType(const llvm::Type* type) {
    if (!type)
        return refuse("The instruction needs a type.");
    if (!type->isFirstClassType() || type->isLabelTy() || type->isMetadataTy())
        return refuse("No value can be of type {0}.", nameOf(*type));
    return llvm::Error::success();
}

llvm::Error requireSized(const llvm::Type* type) {
    if (!type)
        return refuse("The instruction needs a type.");
    llvm::SmallPtrSet<llvm::Type*, 4> visited;
    if (!type->isSized(&visited))
        return refuse("{0} has no size, so it cannot be in memory.", nameOf(*type));
    return llvm::Error::success();
}

void setFormType(Recipe& recipe, llvm::Type* type) {
    recipe.form.type = type;
    recipe.form.alignment.reset();
}

void addSuccessor(Recipe& recipe) {
    recipe.blocks.push_back(nullptr);
}

llvm::Type* pointeeOf(const llvm::Value* address) {
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(address))
        return slot->getAllocatedType();
    if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(address))
        return global->getValueType();
    if (const auto* element = llvm::dyn_cast<llvm::GetElementPtrInst>(address))
        return element->getResultElementType();
    return nullptr;
}

} // namespace irloom::rules
