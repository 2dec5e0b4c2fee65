#include "codegen/worker/step/session/DebugFacts.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

namespace irloom::step {

namespace {

bool encloses(const llvm::DIScope* outer, const llvm::DILocalScope* inner) {
    for (const llvm::DIScope* scope = inner; llvm::isa_and_nonnull<llvm::DILocalScope>(scope);
         scope = scope->getScope()) {
        if (scope == outer)
            return true;
        if (llvm::isa<llvm::DISubprogram>(scope))
            break;
    }
    return false;
}

} // namespace

void DebugFacts::note(llvm::Module& module) {
    if (module.debug_compile_units().empty() || llvm::verifyModule(module))
        return;
    for (const llvm::Function& function : module) {
        if (function.getSubprogram())
            m_subprograms[&function] = function.getSubprogram();
        for (const llvm::Instruction& instruction : llvm::instructions(function)) {
            if (const llvm::DILocation* place = instruction.getDebugLoc(); place && place->getLine() > 0)
                m_places[&instruction] = place;
            for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
                const llvm::ArrayRef<std::uint64_t> steps = record.getExpression()->getElements();
                const bool isLoaded =
                    !record.isDbgDeclare() && steps.size() == 1 && steps[0] == llvm::dwarf::DW_OP_deref;
                const bool isPlain = (steps.empty() || isLoaded) && !record.hasArgList() && !record.isKillLocation();
                if (isPlain && record.isDbgDeclare())
                    m_homes.insert({record.getVariableLocationOp(0), record.getVariable()});
                m_records[&instruction].push_back({record.getVariable(), record.getDebugLoc().getInlinedAt(),
                                                   isPlain ? record.getVariableLocationOp(0) : nullptr,
                                                   isLoaded || record.isDbgDeclare(), record.isDbgDeclare()});
            }
        }
    }
    for (llvm::GlobalVariable& global : module.globals()) {
        llvm::SmallVector<llvm::DIGlobalVariableExpression*> described;
        global.getDebugInfo(described);
        for (const llvm::DIGlobalVariableExpression* each : described) {
            if (each->getExpression()->getNumElements() == 0 && !each->getVariable()->getName().empty()) {
                m_globals.push_back({each->getVariable(), nullptr, &global, true});
                m_homes.insert({&global, each->getVariable()});
            }
        }
    }
}

/// An instruction from no line is in the scope of its nearest neighbour that has one.
const llvm::DILocation* DebugFacts::scopeAt(const llvm::Instruction& instruction) const {
    for (const llvm::Instruction* each = &instruction; each; each = each->getNextNode()) {
        if (placeOf(*each))
            return placeOf(*each);
    }
    for (const llvm::Instruction* each = &instruction; each; each = each->getPrevNode()) {
        if (placeOf(*each))
            return placeOf(*each);
    }
    return nullptr;
}

const DebugFacts::Record* DebugFacts::lastRecordFrom(const llvm::Instruction* instruction, const Record& like) const {
    for (; instruction; instruction = instruction->getPrevNode()) {
        const auto records = m_records.find(instruction);
        if (records == m_records.end())
            continue;
        for (const Record& record : llvm::reverse(records->second)) {
            if (record.variable == like.variable && record.inlinedAt == like.inlinedAt)
                return &record;
        }
    }
    return nullptr;
}

/// Null unless the last record of the variable says the same on every path to the instruction.
const DebugFacts::Record* DebugFacts::recordReaching(const llvm::Instruction& instruction, const Record& like) const {
    const Record* agreed = nullptr;
    llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen;
    for (std::vector<const llvm::Instruction*> ends{&instruction}; !ends.empty();) {
        const llvm::Instruction* end = ends.back();
        ends.pop_back();
        if (const Record* record = lastRecordFrom(end, like)) {
            if (agreed && (agreed->value != record->value || agreed->isAddress != record->isAddress))
                return nullptr;
            agreed = record;
            continue;
        }
        if (end->getParent()->isEntryBlock())
            return nullptr;
        for (const llvm::BasicBlock* before : llvm::predecessors(end->getParent())) {
            if (seen.insert(before).second)
                ends.push_back(before->getTerminator());
        }
    }
    return agreed;
}

std::vector<DebugFacts::Whereabouts> DebugFacts::variablesAt(const llvm::Instruction& instruction) const {
    constexpr std::size_t mostVariables = 200;
    const llvm::DILocation* place = scopeAt(instruction);
    const llvm::DILocalScope* scope = place ? place->getScope() : m_subprograms.lookup(instruction.getFunction());
    std::vector<Whereabouts> found;
    llvm::SmallPtrSet<const llvm::DIVariable*, 16> seen;
    for (const llvm::Instruction& each : llvm::instructions(instruction.getFunction())) {
        const auto records = m_records.find(&each);
        for (const Record& record :
             records == m_records.end() ? llvm::ArrayRef<Record>() : llvm::ArrayRef(records->second)) {
            if (record.inlinedAt != (place ? place->getInlinedAt() : nullptr) ||
                !encloses(record.variable->getScope(), scope) || record.variable->getName().empty() ||
                found.size() >= mostVariables || !seen.insert(record.variable).second)
                continue;
            // A variable that is declared further down is not there yet.
            if (const Record* reaching = recordReaching(instruction, record))
                found.push_back({record.variable, reaching->value, reaching->isAddress});
            else if (!record.isDeclaration)
                found.push_back({record.variable});
        }
    }
    for (const Record& global : m_globals) {
        const llvm::DIScope* home = global.variable->getScope();
        const bool isInScope = llvm::isa_and_nonnull<llvm::DILocalScope>(home)
                                   ? encloses(home, scope)
                                   : scope && global.variable->getFilename() == scope->getFilename();
        if (isInScope && global.value && found.size() < mostVariables)
            found.push_back({global.variable, global.value, true});
    }
    return found;
}

} // namespace irloom::step
