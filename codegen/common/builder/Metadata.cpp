#include "codegen/common/builder/Expressions.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>

namespace irloom::cpp {
namespace {

using llvm::MDTuple;

/// Defines a tuple after all that it reaches. It keeps a stack of its own, since chains can be very long.
class TupleWriter {
public:
    explicit TupleWriter(Script& script) : m_script(script) {}

    void write(const MDTuple& root) {
        open(root);
        while (!m_path.empty()) {
            auto& [tuple, next] = m_path.back();
            if (next == tuple->getNumOperands())
                define(*m_path.pop_back_val().first);
            else if (const auto* operand = llvm::dyn_cast_or_null<MDTuple>(tuple->getOperand(next++)))
                open(*operand);
        }
    }

private:
    void open(const MDTuple& tuple) {
        if (m_script.variableOf(&tuple).empty() && m_standIns.try_emplace(&tuple).second)
            m_path.emplace_back(&tuple, 0);
    }

    void define(const MDTuple& tuple) {
        Pieces operands;
        Pieces selfReferences;
        bool closesCycle = false;
        for (const llvm::Metadata* operand : tuple.operands()) {
            if (operand == &tuple)
                selfReferences.push_back(literal(operands.size()));
            const bool isOpen = operand != &tuple && m_standIns.contains(operand);
            closesCycle |= isOpen;
            std::string spelled =
                isOpen ? standInFor(operand) : spellMetadata(m_script, operand == &tuple ? nullptr : operand);
            if (!spelled.empty())
                operands.push_back(std::move(spelled));
        }
        const std::string variable = m_script.define(
            Script::Section::Metadata, &tuple, "MDNode", "node",
            call(tuple.isDistinct() ? "MDNode::getDistinct" : "MDNode::get", {"context", braced(operands)}));
        for (const std::string& index : selfReferences)
            m_script.closeCycle(call(variable + "->replaceOperandWith", {index, variable}));
        if (const std::string standIn = m_standIns.lookup(&tuple); !standIn.empty())
            m_script.closeCycle(call(standIn + "->replaceAllUsesWith", {variable}));
        if (closesCycle && tuple.isUniqued())
            m_script.resolveCycle(variable + "->resolveCycles()");
        m_standIns.erase(&tuple);
    }

    std::string standInFor(const llvm::Metadata* tuple) {
        std::string& variable = m_standIns[tuple];
        if (variable.empty()) {
            variable = m_script.identifiers().claimShared("standIn");
            m_script.add(Script::Section::Metadata, "TempMDTuple " + variable + " = MDNode::getTemporary(context, {})");
        }
        return variable + ".get()";
    }

    Script& m_script;
    /// Each with the index of the operand to visit next.
    llvm::SmallVector<std::pair<const MDTuple*, unsigned>> m_path;
    /// For each tuple on the path, the temporary node that its operands refer to in its place, if any does.
    llvm::DenseMap<const llvm::Metadata*, std::string> m_standIns;
};

std::string spellKind(Script& script, unsigned id, const llvm::LLVMContext& context) {
    static const std::map<unsigned, std::string> fixed{
#define LLVM_FIXED_MD_KIND(Kind, name, number) {number, "LLVMContext::" #Kind},
#include <llvm/IR/FixedMetadataKinds.def>
#undef LLVM_FIXED_MD_KIND
    };
    if (fixed.contains(id))
        return fixed.at(id);
    llvm::SmallVector<llvm::StringRef> names;
    context.getMDKindNames(names);
    return script.defineMetadataKind(id, names[id]);
}

} // namespace

std::string spellMetadata(Script& script, const llvm::Metadata* metadata) {
    if (!metadata)
        return "nullptr";
    if (const auto* text = llvm::dyn_cast<llvm::MDString>(metadata))
        return call("MDString::get", {"context", literal(text->getString())});
    if (const auto* constant = llvm::dyn_cast<llvm::ConstantAsMetadata>(metadata))
        return call("ConstantAsMetadata::get", {spellConstant(script, constant->getValue())});
    if (const auto* tuple = llvm::dyn_cast<MDTuple>(metadata)) {
        TupleWriter(script).write(*tuple);
        return script.variableOf(tuple);
    }
    script.noteDebugInfo();
    return {};
}

Pieces attachMetadata(Script& script, const std::string& object, const llvm::Value& owner) {
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&owner);
    if (instruction)
        instruction->getAllMetadata(attachments);
    else
        llvm::cast<llvm::GlobalObject>(owner).getAllMetadata(attachments);
    Pieces statements;
    for (const auto& [id, node] : attachments) {
        const std::string spelled = spellMetadata(script, node);
        if (spelled.empty())
            continue;
        const std::string kind = spellKind(script, id, owner.getContext());
        statements.push_back(instruction ? call(object + "setMetadata", {kind, spelled})
                                         : call(object + "addMetadata", {kind, "*" + spelled}));
    }
    return statements;
}

} // namespace irloom::cpp
