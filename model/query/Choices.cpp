#include "model/query/Choices.h"

#include "model/edits/InstructionEdits.h"
#include "model/edits/surgery/Lookup.h"
#include "model/query/Availability.h"
#include "model/text/Fragments.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

llvm::Expected<Operand> parseValue(const Snapshot& snapshot, const llvm::Function& host, llvm::Type* type,
                                   llvm::StringRef text) {
    if (text.starts_with("%")) {
        const llvm::Value* local = findLocal(host, text);
        if (!local)
            return refuse("{0} has no value {1}.", nameOf(host), text);
        return snapshot.idOf(local);
    }
    if (const llvm::Value* local = findLocal(host, text);
        local && local->hasName() && !text.starts_with("@") &&
        !llvm::is_contained({"true", "false", "null", "poison", "undef"}, text))
        return snapshot.idOf(local);
    auto constant =
        parseConstant(snapshot, text.starts_with("@") ? llvm::PointerType::get(host.getContext(), 0) : type, text);
    IRLOOM_TRY(constant);
    if (const ValueId global = snapshot.idOf(*constant))
        return global;
    return Literal{*constant};
}

} // namespace

Choice choiceOf(const Snapshot& snapshot, const llvm::Value& value, const std::string& name) {
    const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&value);
    return {snapshot.idOf(&value), QString::fromStdString(name),
            QString::fromStdString(nameOf(global ? *global->getValueType() : *value.getType()))};
}

std::vector<Choice> choicesFor(const Snapshot& snapshot, OperandSlot slot) {
    llvm::Instruction* user = snapshot.find(slot.instruction);
    if (!user || slot.index >= operandsOf(*user).size())
        return {};
    std::vector<llvm::Value*> candidates = availableResults(pointOfUse(*user, slot.index));
    llvm::append_range(candidates, llvm::make_pointer_range(user->getFunction()->args()));
    // A function is a pointer, but it is seldom what is meant unless it is being called.
    const bool isCallee = llvm::isa<llvm::CallBase>(user) && slot.index == 0;
    const bool wantsPointer = operandsOf(*user)[slot.index]->getType()->isPointerTy();
    const auto functions = llvm::make_pointer_range(snapshot.module());
    llvm::append_range(candidates, llvm::make_pointer_range(snapshot.module().globals()));
    if (wantsPointer)
        candidates.insert(isCallee ? candidates.begin() : candidates.end(), functions.begin(), functions.end());

    const LocalNames names(*user->getFunction());
    std::vector<Choice> choices;
    for (const llvm::Value* candidate : candidates) {
        if (!llvm::errorToBool(SetOperand{slot, snapshot.idOf(candidate)}.check(snapshot)))
            choices.push_back(choiceOf(snapshot, *candidate, names(*candidate)));
    }
    return choices;
}

std::vector<Choice> callees(const Snapshot& snapshot) {
    std::vector<Choice> choices;
    for (const llvm::Function& function : snapshot.module())
        choices.push_back(choiceOf(snapshot, function, nameOf(function)));
    return choices;
}

QString typeOf(const Snapshot& snapshot, OperandSlot slot) {
    const llvm::Instruction* user = snapshot.find(slot.instruction);
    const std::vector<llvm::Value*> operands = user ? operandsOf(*user) : std::vector<llvm::Value*>();
    return slot.index < operands.size() ? QString::fromStdString(nameOf(*operands[slot.index]->getType())) : QString();
}

llvm::Expected<Operand> parseOperand(const Snapshot& snapshot, OperandSlot slot, const QString& text) {
    auto user = lookUp(snapshot, slot.instruction);
    IRLOOM_TRY(user);
    const Recipe recipe = recipeOf(*user);
    if (slot.index >= recipe.operands.size())
        return refuse("There is no such operand.");
    const std::string bytes = text.trimmed().toStdString();
    llvm::StringRef rest = bytes;
    if (rest.empty())
        return Hole();
    llvm::Type* type = recipe.typeOf(slot.index);
    if (llvm::StringRef afterType = rest; rest.contains(' ')) {
        if (const auto own = llvm::expectedToOptional(takeType(snapshot, afterType)); own && !afterType.empty()) {
            type = *own;
            rest = afterType;
        }
    }
    return parseValue(snapshot, *recipe.host, type, rest);
}

std::vector<Choice> replacementsFor(const Snapshot& snapshot, ValueId value) {
    llvm::Value& old = *snapshot.find(value);
    llvm::Function& host = *enclosingFunction(old);
    const llvm::DominatorTree tree(host);
    const LocalNames names(host);
    std::vector<Choice> choices;
    const auto offer = [&](const llvm::Value& other) {
        const auto reaches = [&](const llvm::Use& use) {
            return use.getUser() == &other || tree.dominates(&other, use);
        };
        if (&other != &old && other.getType() == old.getType() && llvm::all_of(old.uses(), reaches))
            choices.push_back(choiceOf(snapshot, other, names(other)));
    };
    llvm::for_each(host.args(), offer);
    llvm::for_each(llvm::instructions(host), offer);
    llvm::for_each(snapshot.module().globals(), offer);
    return choices;
}

llvm::Expected<Operand> parseReplacement(const Snapshot& snapshot, ValueId value, const QString& text) {
    const llvm::Value& old = *snapshot.find(value);
    return parseValue(snapshot, *enclosingFunction(old), old.getType(), text.trimmed().toStdString());
}

} // namespace irloom
