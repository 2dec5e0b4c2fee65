#include "model/exercise/OpcodeUse.h"

#include "model/catalogue/Catalogue.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

namespace irloom {

namespace {

using Code = OpcodeUse::Code;
using Given = OpcodeUse::Given;
using Blocks = llvm::SetVector<const llvm::BasicBlock*>;

void addConstantsOf(const llvm::User& user, Code& code) {
    for (const llvm::Value* operand : user.operand_values()) {
        if (const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand))
            code.insert(constant);
    }
}

/// Adds the constants that the code names, and the bodies of the functions among them.
Code withAllItNames(Code code, const Given& given = {}) {
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (given.contains(llvm::dyn_cast<llvm::GlobalValue>(code[index])))
            continue;
        addConstantsOf(*code[index], code);
        if (const auto* function = llvm::dyn_cast<llvm::Function>(code[index]))
            code.insert_range(llvm::make_pointer_range(llvm::instructions(*function)));
    }
    return code;
}

/// A `main` that nothing calls only tries the solution out, and is no part of it.
Code writtenCode(const llvm::Module& module, llvm::ArrayRef<const llvm::Function*> called, const Given& given) {
    Code code(called.begin(), called.end());
    for (const llvm::GlobalValue& global : module.global_values()) {
        if (global.getName() != "main")
            code.insert(&global);
    }
    // What a harness calls is part of the solution, even if it is `main`.
    for (const llvm::User* named : given.empty() ? Code() : withAllItNames({called.begin(), called.end()})) {
        if (llvm::isa<llvm::Function>(named))
            code.insert(named);
    }
    return withAllItNames(std::move(code), given);
}

/// What stands in a cycle of blocks or of calls, or is called from one.
Code repeatedCode(llvm::Module& module, const Given& given) {
    Code code;
    for (const llvm::Function& function : module) {
        if (function.empty() || given.contains(&function))
            continue;
        for (auto part = llvm::scc_begin(&function); !part.isAtEnd(); ++part) {
            for (const llvm::BasicBlock* block : llvm::ArrayRef(*part).take_front(part.hasCycle() ? part->size() : 0))
                code.insert_range(llvm::make_pointer_range(*block));
        }
    }
    llvm::CallGraph calls(module);
    for (auto part = llvm::scc_begin(&calls); !part.isAtEnd(); ++part) {
        for (const llvm::CallGraphNode* node : *part) {
            if (const llvm::Function* function = node->getFunction();
                function && part.hasCycle() && !given.contains(function))
                code.insert(function);
        }
    }
    return withAllItNames(std::move(code));
}

/// The one way on from a branch on a constant, or else null.
const llvm::BasicBlock* decidedSuccessor(const llvm::Instruction& terminator) {
    const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
    if (const auto* value = choice ? llvm::dyn_cast<llvm::ConstantInt>(choice->getCondition()) : nullptr)
        return choice->findCaseValue(value)->getCaseSuccessor();
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator);
    const auto* condition =
        branch && branch->isConditional() ? llvm::dyn_cast<llvm::ConstantInt>(branch->getCondition()) : nullptr;
    return condition ? branch->getSuccessor(condition->isZero() ? 1 : 0) : nullptr;
}

Blocks blocksThatCanRun(const llvm::Function& function) {
    Blocks blocks;
    if (!function.empty())
        blocks.insert(&function.getEntryBlock());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (const llvm::BasicBlock* only = decidedSuccessor(blocks[index]->back()))
            blocks.insert(only);
        else
            blocks.insert_range(llvm::successors(blocks[index]));
    }
    return blocks;
}

void addEffectsOf(const llvm::BasicBlock& block, Code& code) {
    for (const llvm::Instruction& instruction : block) {
        if (instruction.isTerminator() || instruction.mayHaveSideEffects())
            code.insert(&instruction);
    }
}

/// What can run and has an effect, and all that it needs.
Code liveCode(llvm::ArrayRef<const llvm::Function*> called) {
    Code code(called.begin(), called.end());
    Blocks running;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const llvm::User& user = *code[index];
        addConstantsOf(user, code);
        for (const llvm::Value* operand : user.operand_values()) {
            const auto* source = llvm::dyn_cast_or_null<llvm::Instruction>(operand);
            if (source && running.contains(source->getParent()))
                code.insert(source);
        }
        const auto* function = llvm::dyn_cast<llvm::Function>(&user);
        for (const llvm::BasicBlock* block : function ? blocksThatCanRun(*function) : Blocks()) {
            running.insert(block);
            addEffectsOf(*block, code);
        }
    }
    // A phi with one value only passes it on.
    code.remove_if([](const llvm::User* user) {
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
        return phi && (phi->getNumIncomingValues() == 0 || phi->hasConstantValue());
    });
    return code;
}

} // namespace

OpcodeUse::OpcodeUse(llvm::Module& module, std::vector<const llvm::Function*> called, const Given& given) {
    if (called.empty())
        llvm::append_range(called, llvm::make_pointer_range(module));
    m_written = writtenCode(module, called, given);
    m_live = liveCode(called);
    m_live.remove_if([this](const llvm::User* user) { return !m_written.contains(user); });
    m_repeated = repeatedCode(module, given);
}

std::optional<Breach> OpcodeUse::breachOf(const OpcodeRule& rule) const {
    const bool isForbidden = rule.kind == OpcodeRule::Kind::Forbid;
    for (const Opcode opcode : rule.opcodes) {
        if (auto breach = isForbidden ? whyPresent(opcode, rule.isInLoops) : whyAbsent(opcode, rule.isInLoops))
            return breach;
    }
    return std::nullopt;
}

const llvm::User* OpcodeUse::find(const Code& code, Opcode opcode, bool isInLoops) const {
    const auto* found = llvm::find_if(code, [&](const llvm::User* user) {
        return llvm::Operator::getOpcode(user) == static_cast<unsigned>(opcode) &&
               (!isInLoops || m_repeated.contains(user));
    });
    return found == code.end() ? nullptr : *found;
}

std::optional<Breach> OpcodeUse::whyPresent(Opcode opcode, bool isInLoops) const {
    const llvm::User* use = find(m_written, opcode, isInLoops);
    if (!use)
        return std::nullopt;
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(use);
    return Breach{sentence("{0} uses {1}{2}, which is forbidden.",
                           instruction ? nameOf(*instruction->getFunction()) : "A constant expression",
                           infoOf(opcode).name(), isInLoops ? " in a loop" : ""),
                  instruction};
}

std::optional<Breach> OpcodeUse::whyAbsent(Opcode opcode, bool isInLoops) const {
    if (find(m_live, opcode, isInLoops))
        return std::nullopt;
    if (const auto* idle = llvm::dyn_cast_or_null<llvm::Instruction>(find(m_written, opcode, isInLoops)))
        return Breach{sentence("The {0} in {1} makes no difference to the result.", infoOf(opcode).name(),
                               nameOf(*idle->getFunction())),
                      idle};
    return Breach{
        sentence("There is no {0}{1}, which is required.", infoOf(opcode).name(), isInLoops ? " in a loop" : "")};
}

} // namespace irloom
