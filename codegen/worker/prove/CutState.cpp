#include "codegen/worker/prove/CutState.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>

namespace irloom::prove {

namespace {

bool isLiveAt(const llvm::Instruction& value, const llvm::BasicBlock& cut) {
    llvm::SmallVector<const llvm::BasicBlock*> waiting;
    for (const llvm::Use& use : value.uses()) {
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
        waiting.push_back(phi ? phi->getIncomingBlock(use) : llvm::cast<llvm::Instruction>(use.getUser())->getParent());
    }
    for (llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen; !waiting.empty();) {
        const llvm::BasicBlock* block = waiting.pop_back_val();
        if (block == &cut)
            return true;
        if (block != value.getParent() && seen.insert(block).second)
            llvm::append_range(waiting, llvm::predecessors(block));
    }
    return false;
}

} // namespace

bool canBeComputedAgain(const llvm::Instruction& instruction) {
    if (instruction.getType()->isFPOrFPVectorTy())
        return false;
    return llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst,
                     llvm::GetElementPtrInst, llvm::ExtractValueInst, llvm::PtrToIntInst, llvm::MinMaxIntrinsic>(
               instruction) ||
           (llvm::isa<llvm::SelectInst>(instruction) && !llvm::isa<llvm::FPMathOperator>(instruction));
}

void CutState::Variable::set(State& state, const Lane& fresh) const {
    Lanes lanes = *state.values.at(value);
    lanes[lane] = fresh;
    state.set(*value, std::move(lanes));
}

CutState::CutState(const llvm::BasicBlock& cut) {
    const llvm::DominatorTree tree(const_cast<llvm::Function&>(*cut.getParent()));
    for (const llvm::PHINode& phi : cut.phis())
        need(phi);
    for (const llvm::DomTreeNode* node = tree.getNode(&cut)->getIDom(); node; node = node->getIDom()) {
        for (const llvm::Instruction& instruction : *node->getBlock()) {
            if (llvm::isa<llvm::AllocaInst>(instruction) || isLiveAt(instruction, cut))
                need(instruction);
        }
        const auto* branch = llvm::dyn_cast<llvm::BranchInst>(node->getBlock()->getTerminator());
        for (unsigned index = 0; branch && branch->isConditional() && index < 2; ++index) {
            if (tree.dominates(llvm::BasicBlockEdge(node->getBlock(), branch->getSuccessor(index)), &cut) &&
                branch->getSuccessor(0) != branch->getSuccessor(1)) {
                m_conditions.emplace_back(branch->getCondition(), index == 0);
                need(*branch->getCondition());
            }
        }
    }
}

void CutState::need(const llvm::Value& value) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
    if (!instruction || !m_needed.insert(instruction).second)
        return;
    if (canBeComputedAgain(*instruction)) {
        for (const llvm::Value* operand : instruction->operand_values())
            need(*operand);
        return m_derived.push_back(instruction);
    }
    m_roots.push_back(instruction);
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    unsigned lane = slot && !isPlainSlot(*slot) ? 1 : 0;
    if (lane == 0) {
        for (llvm::Type* scalar : scalarsOf(slot ? *slot->getAllocatedType() : *value.getType()))
            m_variables.push_back({instruction, lane++, scalar});
    }
    if (slot)
        m_variables.push_back({instruction, lane});
}

State CutState::anyState(World& world, Side side, const State& start) const {
    State state = start;
    llvm::DenseMap<const llvm::Value*, Lanes> roots;
    for (const llvm::Instruction* root : m_roots) {
        Lanes& lanes = roots[root];
        if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(root); slot && !isPlainSlot(*slot)) {
            const Term object = number(world.objects().numberOf(*slot, side), objectBits);
            lanes.push_back({world.objects().baseOf(object), truth(false), object});
        }
    }
    for (const Variable& variable : m_variables) {
        Lanes& lanes = roots[variable.value];
        if (!variable.type) {
            lanes.append({Lane{freshBits(1)}, Lane()});
            continue;
        }
        Lane& lane =
            lanes.emplace_back(freshBits(bitsIn(*variable.type, world.pair().source.getDataLayout())), freshTruth());
        if (variable.type->isPointerTy()) {
            lane.object = freshBits(objectBits);
            lane.parameter = freshBits(parameterBits);
        }
        if (llvm::isa<llvm::AllocaInst>(variable.value))
            lane.isUninitialised = freshTruth();
    }
    for (const llvm::Instruction* root : m_roots)
        state.set(*root, std::move(roots[root]));
    return state;
}

State CutState::narrowed(State state) const {
    state.values.remove_if([this](const auto& entry) {
        return llvm::isa<llvm::Instruction>(entry.first) && !m_needed.contains(entry.first);
    });
    return state;
}

Term CutState::complete(const Flow& flow, State& state) const {
    for (const llvm::Instruction* instruction : m_derived) {
        Step step = flow.stepAt(*instruction, state);
        state.set(*instruction, encode(step));
    }
    Term known = truth(true);
    for (const auto& [condition, isTrue] : m_conditions) {
        const Lane lane = flow.stepAt(*condition, state).valueOf(*condition).front();
        known = both(known, both(no(lane.poison), equal(isSet(lane.bits), truth(isTrue))));
    }
    return known;
}

} // namespace irloom::prove
