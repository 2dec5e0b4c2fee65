#include "codegen/common/builder/BodyWriter.h"

#include "codegen/common/builder/Creation.h"
#include "codegen/common/builder/Expressions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InlineAsm.h>

namespace irloom::cpp {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The value itself, unless it is a local one passed as metadata.
const llvm::Value* unwrapped(const llvm::Value* operand) {
    const auto* wrapper = dyn_cast<llvm::MetadataAsValue>(operand);
    const auto* local = wrapper ? dyn_cast<llvm::LocalAsMetadata>(wrapper->getMetadata()) : nullptr;
    return local ? local->getValue() : operand;
}

std::string spellInlineAsm(Script& script, const llvm::InlineAsm& code) {
    Pieces arguments{spellType(script, code.getFunctionType()), literal(code.getAsmString()),
                     literal(code.getConstraintString()), flag("hasSideEffects", code.hasSideEffects())};
    const bool isIntel = code.getDialect() == llvm::InlineAsm::AD_Intel;
    if (code.isAlignStack() || isIntel || code.canThrow())
        llvm::append_values(arguments, flag("isAlignStack", code.isAlignStack()),
                            isIntel ? "InlineAsm::AD_Intel" : "InlineAsm::AD_ATT", flag("canThrow", code.canThrow()));
    return call("InlineAsm::get", arguments);
}

} // namespace

BodyWriter::BodyWriter(Script& script, const llvm::Function& function)
    : m_script(script), m_function(function), m_names(function) {}

BodyWriter::~BodyWriter() {
    m_script.identifiers().leaveFunction();
}

void BodyWriter::nameArguments() {
    for (const llvm::Argument& argument : m_function.args()) {
        if (argument.use_empty() && !argument.isUsedByMetadata() && !argument.hasName())
            continue;
        const std::string variable = variableOf(argument);
        m_statements.push_back(
            declaration("Argument", variable,
                        call(spellGlobal(m_script, m_function) + "->getArg", {literal(argument.getArgNo())})));
        if (argument.hasName())
            m_statements.push_back(call(variable + "->setName", {literal(argument.getName())}));
    }
}

void BodyWriter::makeBlock(const llvm::BasicBlock& block) {
    const std::string function = spellGlobal(m_script, m_function);
    if (block.hasAddressTaken())
        m_statements.push_back(call(variableOf(block) + "->insertInto", {function}));
    else
        m_statements.push_back(
            declaration("BasicBlock", variableOf(block),
                        call("BasicBlock::Create", {"context", literal(block.getName()), function})));
}

void BodyWriter::makeInstructions(Instructions instructions) {
    m_pending.insert_range(instructions);
    for (const llvm::BasicBlock* block : blocksInOrder(instructions)) {
        llvm::append_values(m_statements, "", call("builder.SetInsertPoint", {variableOf(*block)}));
        for (const llvm::Instruction& instruction : *block)
            if (m_pending.contains(&instruction))
                makeInstruction(instruction);
    }
    if (!m_postponed.empty())
        m_statements.emplace_back();
    llvm::append_range(m_statements, std::exchange(m_postponed, {}));
}

/// The function's own order, but that a block comes after those whose values it uses, where that can be.
std::vector<const llvm::BasicBlock*> BodyWriter::blocksInOrder(Instructions instructions) const {
    llvm::MapVector<const llvm::BasicBlock*, std::vector<const llvm::BasicBlock*>> needs;
    for (const llvm::Instruction* instruction : instructions) {
        auto& needed = needs[instruction->getParent()];
        for (const llvm::Value* operand : instruction->operand_values())
            if (!isa<llvm::PHINode>(instruction) && isPending(operand))
                needed.push_back(llvm::cast<llvm::Instruction>(unwrapped(operand))->getParent());
    }
    std::vector<const llvm::BasicBlock*> order;
    llvm::SmallPtrSet<const llvm::BasicBlock*, 32> seen;
    llvm::SmallVector<const llvm::BasicBlock*> path;
    for (const llvm::BasicBlock* first : llvm::make_first_range(needs)) {
        if (seen.insert(first).second)
            path.push_back(first);
        while (!path.empty()) {
            auto& needed = needs[path.back()];
            if (needed.empty())
                order.push_back(path.pop_back_val());
            else if (const llvm::BasicBlock* next = needed.back(); needed.pop_back(), seen.insert(next).second)
                path.push_back(next);
        }
    }
    return order;
}

void BodyWriter::makeInstruction(const llvm::Instruction& instruction) {
    const std::string variable = variableOf(instruction);
    std::vector<const llvm::Use*> early;
    const Creation creation = spellCreation(m_script, instruction, variable, [&](const llvm::Use& use) {
        return isPending(use) ? spellStandIn(*early.emplace_back(&use)) : spellValue(use);
    });
    const auto* phi = dyn_cast<llvm::PHINode>(&instruction);
    const bool needsVariable = instruction.hasName() || !instruction.use_empty() || instruction.isUsedByMetadata() ||
                               phi || !creation.amendments.empty() || !early.empty();
    m_statements.push_back(needsVariable ? declaration(creation.pointee, variable, creation.expression)
                                         : creation.expression);
    llvm::append_range(m_statements, creation.amendments);
    m_pending.erase(&instruction);
    for (const llvm::Use* use : early)
        m_postponed.push_back(
            call(asInstruction(creation, variable) + "setOperand", {literal(use->getOperandNo()), spellValue(*use)}));
    if (phi)
        addIncoming(*phi);
}

void BodyWriter::addIncoming(const llvm::PHINode& phi) {
    bool mustWait = false;
    for (const llvm::Use& entry : phi.incoming_values()) {
        mustWait = mustWait || isPending(entry);
        (mustWait ? m_postponed : m_statements)
            .push_back(
                call(variableOf(phi) + "->addIncoming", {spellValue(entry), variableOf(*phi.getIncomingBlock(entry))}));
    }
}

bool BodyWriter::isPending(const llvm::Value* operand) const {
    return m_pending.contains(unwrapped(operand));
}

std::string BodyWriter::variableOf(const llvm::Value& local) {
    const auto* block = dyn_cast<llvm::BasicBlock>(&local);
    if (block && block->hasAddressTaken())
        return spellAddressedBlock(m_script, *block);
    std::string& variable = m_variables[&local];
    if (!variable.empty())
        return variable;
    std::string wish;
    if (local.getType()->isVoidTy())
        wish = std::string(llvm::cast<llvm::Instruction>(local).getOpcodeName()) + "Inst";
    else if (local.hasName())
        wish = block ? camelCase(local.getName(), "block") + "BB" : camelCase(local.getName(), "v");
    else
        wish = camelCase(m_names(local), block ? "bb" : "v");
    return variable = m_script.identifiers().claimLocal(wish);
}

std::string BodyWriter::spellValue(const llvm::Value* value) {
    if (const auto* constant = dyn_cast<llvm::Constant>(value))
        return spellConstant(m_script, constant);
    if (const auto* code = dyn_cast<llvm::InlineAsm>(value))
        return spellInlineAsm(m_script, *code);
    if (const auto* wrapper = dyn_cast<llvm::MetadataAsValue>(value))
        return call("MetadataAsValue::get", {"context", spellMetadataOperand(wrapper->getMetadata())});
    return variableOf(*value);
}

std::string BodyWriter::spellMetadataOperand(const llvm::Metadata* metadata) {
    if (const auto* local = dyn_cast<llvm::LocalAsMetadata>(metadata))
        return call("ValueAsMetadata::get", {variableOf(*local->getValue())});
    const std::string spelled = spellMetadata(m_script, metadata);
    return spelled.empty() ? m_script.refuse("debug info as the argument of a call, in " + nameOf(m_function))
                           : spelled;
}

/// For an operand that is made only after its user, as it can be in unreachable or invalid code.
std::string BodyWriter::spellStandIn(const llvm::Use& use) {
    if (isa<llvm::CatchReturnInst, llvm::CleanupReturnInst>(use.getUser()))
        return m_script.refuse("a return from the pad " + m_names(*use) + " that the pad itself depends on, in " +
                               nameOf(m_function));
    if (isa<llvm::MetadataAsValue>(use))
        return "MetadataAsValue::get(context, MDNode::get(context, {}))";
    return call("PoisonValue::get", {spellType(m_script, use->getType())});
}

} // namespace irloom::cpp
