#include "model/catalogue/Catalogue.h"

#include "model/catalogue/FlagTable.h"
#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom {

namespace {

llvm::Error checkCount(const OpcodeInfo& info, Count allowed, std::size_t count, const std::string& noun) {
    if (count < allowed.least)
        return refuse("{0} needs at least {1}.", info.name(), counted(allowed.least, noun));
    if (count > allowed.most)
        return refuse("{0} takes at most {1}.", info.name(), counted(allowed.most, noun));
    return llvm::Error::success();
}

} // namespace

std::string_view OpcodeInfo::name() const {
    return llvm::Instruction::getOpcodeName(static_cast<unsigned>(opcode));
}

std::string OpcodeInfo::operandName(unsigned index) const {
    const bool repeats = operands.most > operandNames.size() && index + 1 >= operandNames.size();
    return repeats ? sentence("{0} {1}", operandNames.back(), index + 2 - operandNames.size())
                   : std::string(operandNames[index]);
}

const OpcodeInfo& infoOf(Opcode opcode) {
    return *std::ranges::find(catalogue(), opcode, &OpcodeInfo::opcode);
}

llvm::Expected<llvm::Type*> checkRecipe(const Recipe& recipe) {
    const OpcodeInfo& info = infoOf(recipe.form.opcode);
    IRLOOM_TRY(checkCount(info, info.operands, recipe.operands.size(), "operand"));
    IRLOOM_TRY(checkCount(info, info.blocks, recipe.blocks.size(), "block"));
    return info.check(recipe);
}

llvm::Instruction* buildRecipe(const Recipe& recipe, llvm::BasicBlock& destination) {
    Builder builder(recipe.context());
    builder.SetInsertPoint(&destination);
    auto* instruction = llvm::cast<llvm::Instruction>(infoOf(recipe.form.opcode).build(builder, recipe));
    setFlags(*instruction, recipe.form.flags);
    if (recipe.marksHoles && llvm::any_of(recipe.operands, llvm::IsaPred<llvm::PoisonValue>))
        instruction->setMetadata(holeMark, markNode(recipe.context()));
    return instruction;
}

llvm::Type* principalType(const Recipe& recipe) {
    if (!infoOf(recipe.form.opcode).setType)
        return nullptr;
    if (recipe.form.type)
        return recipe.form.type;
    const bool isSecond =
        llvm::is_contained({Opcode::Select, Opcode::AtomicRMW, Opcode::AtomicCmpXchg}, recipe.form.opcode);
    return recipe.typeOf(isSecond ? 1 : 0);
}

} // namespace irloom
