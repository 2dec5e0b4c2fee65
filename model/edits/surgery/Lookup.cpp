#include "model/edits/surgery/Lookup.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace irloom {

namespace {

/// LLVM cuts local names off at 1,024 bytes.
constexpr std::size_t longestName = 1000;

llvm::Error requireWithin(const llvm::Value& value, const llvm::Function& host) {
    const llvm::Function* owner = llvm::isa<llvm::Constant>(value) ? &host : enclosingFunction(value);
    if (owner != &host)
        return refuse("{0} belongs to {1}, and cannot be used in {2}.", nameOf(value), nameOf(*owner), nameOf(host));
    return llvm::Error::success();
}

} // namespace

llvm::Expected<llvm::Value*> resolve(const Snapshot& snapshot, const Operand& operand, Recipe& recipe,
                                     llvm::Type* holeType) {
    if (const auto* literal = std::get_if<Literal>(&operand))
        return literal->value;
    if (const auto* hole = std::get_if<Hole>(&operand)) {
        llvm::Type* type = hole->type ? hole->type : holeType;
        if (!type || !type->isFirstClassType() || type->isLabelTy())
            return refuse("An empty slot needs the type of a value.");
        return recipe.hole(type);
    }
    auto value = lookUp(snapshot, std::get<ValueId>(operand));
    IRLOOM_TRY(value);
    if (llvm::isa<llvm::BasicBlock>(*value))
        return refuse("{0} is a block, not a value. To branch to it, drag a port.", nameOf(*value));
    if (value->getType()->isVoidTy())
        return refuse("That {0} has no result to use.", llvm::cast<llvm::Instruction>(*value).getOpcodeName());
    IRLOOM_TRY(requireWithin(*value, *recipe.host));
    return &*value;
}

llvm::Expected<llvm::BasicBlock*> resolve(const Snapshot& snapshot, BlockId block, const llvm::Function& host) {
    if (!block)
        return nullptr;
    auto found = lookUp(snapshot, block);
    IRLOOM_TRY(found);
    IRLOOM_TRY(requireWithin(*found, host));
    return &*found;
}

llvm::Expected<llvm::Instruction&> landingPoint(const Snapshot& snapshot, Position position, bool isPhi) {
    auto block = lookUp(snapshot, position.block);
    IRLOOM_TRY(block);
    llvm::Instruction* wanted = position.before ? snapshot.find(position.before) : block->getTerminator();
    if (!wanted || wanted->getParent() != &*block)
        return refuse("That place is no longer in {0}.", nameOf(*block));
    llvm::Instruction& belowPhis = *block->getFirstNonPHIIt();
    return wanted->comesBefore(&belowPhis) == isPhi ? *wanted : belowPhis;
}

llvm::Error checkSpelling(llvm::StringRef name) {
    if (!name.empty() && llvm::all_of(name, llvm::isDigit))
        return refuse("A name cannot be a number: LLVM numbers what has no name. Leave the name empty for that.");
    if (name.contains('\0'))
        return refuse("A name cannot hold a zero byte.");
    if (name.size() > longestName)
        return refuse("A name can be at most {0} bytes long.", longestName);
    return llvm::Error::success();
}

llvm::Error checkLocalName(const llvm::Function& function, llvm::StringRef name, const llvm::Value* owner) {
    IRLOOM_TRY(checkSpelling(name));
    if (const llvm::Value* holder = function.getValueSymbolTable()->lookup(name); holder && holder != owner)
        return refuse("{0} already has a {1}.", nameOf(function), spell('%', name));
    return llvm::Error::success();
}

llvm::Error checkGlobalName(const llvm::Module& module, llvm::StringRef name, const llvm::Value* owner) {
    if (owner && owner->getName() == name)
        return llvm::Error::success();
    if (name.empty())
        return refuse("Give it a name.");
    IRLOOM_TRY(checkSpelling(name));
    if (module.getNamedValue(name))
        return refuse("The module already has a {0}.", spell('@', name));
    if (name.starts_with("llvm.") || (owner && owner->getName().starts_with("llvm.")))
        return refuse("Names that start with llvm. belong to LLVM's intrinsics.");
    return llvm::Error::success();
}

} // namespace irloom
