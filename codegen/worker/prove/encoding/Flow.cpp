#include "codegen/worker/prove/encoding/Flow.h"

#include "model/core/Marks.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace irloom::prove {

namespace {

/// For each block that the terminator leads to, when it does.
llvm::SmallMapVector<const llvm::BasicBlock*, Term, 2> waysOutOf(Step& step, const llvm::Instruction& terminator) {
    llvm::SmallMapVector<const llvm::BasicBlock*, Term, 2> ways;
    const auto add = [&](const llvm::BasicBlock* target, const Term& condition) {
        if (const auto [entry, isNew] = ways.insert({target, condition}); !isNew)
            entry->second = either(entry->second, condition);
    };
    if (!llvm::isa<llvm::BranchInst, llvm::SwitchInst>(terminator))
        step.unmodelled(terminator.getOpcodeName());
    const auto* dispatch = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
    if (!dispatch && terminator.getNumSuccessors() == 1) {
        add(terminator.getSuccessor(0), truth(true));
        return ways;
    }
    const Lane tested = step.operand(0).front();
    step.fault(tested.poison, "branches on poison");
    if (!dispatch) {
        add(terminator.getSuccessor(0), isSet(tested.bits));
        add(terminator.getSuccessor(1), no(isSet(tested.bits)));
        return ways;
    }
    Term isNone = truth(true);
    for (const auto& each : dispatch->cases()) {
        const Term isIt = equal(tested.bits, number(each.getCaseValue()->getValue()));
        add(each.getCaseSuccessor(), isIt);
        isNone = both(isNone, no(isIt));
    }
    add(dispatch->getDefaultDest(), isNone);
    return ways;
}

void mergeInto(llvm::DenseMap<const llvm::BasicBlock*, State>& states, const llvm::BasicBlock* block, State state) {
    if (const auto found = states.find(block); found != states.end())
        found->second.merge(state);
    else
        states.try_emplace(block, std::move(state));
}

} // namespace

Cuts headersOf(const llvm::Function& function) {
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> edges;
    llvm::FindFunctionBackedges(function, edges);
    return {llvm::from_range, llvm::make_second_range(edges)};
}

Cuts bodiesOf(const llvm::Function& function) {
    const llvm::DominatorTree tree(const_cast<llvm::Function&>(function));
    const llvm::LoopInfo loops(tree);
    Cuts cuts;
    for (const llvm::BasicBlock* header : headersOf(function)) {
        const llvm::Loop* loop = loops.getLoopFor(header);
        const llvm::BasicBlock* cut = header;
        for (unsigned index = 0;
             loops.isLoopHeader(header) && header->getTerminator()->getNumSuccessors() == 2 && index < 2; ++index) {
            const llvm::BasicBlock* body = header->getTerminator()->getSuccessor(index);
            if (loop->contains(body) && body->getSinglePredecessor() == header &&
                !loop->contains(header->getTerminator()->getSuccessor(1 - index)))
                cut = body;
        }
        cuts.insert(cut);
    }
    return cuts;
}

Flow::Flow(World& world, Side side, Trace& trace, const llvm::Function& function, Cuts cuts,
           std::vector<const llvm::Function*> callees)
    : m_world(world), m_side(side), m_trace(trace), m_function(function), m_cuts(std::move(cuts)),
      m_callees(std::move(callees)) {
    for (const char* attribute : {"denormal-fp-math", "denormal-fp-math-f32"}) {
        if (function.hasFnAttribute(attribute))
            throw Unmodelled{attribute, &function};
    }
    if (function.nullPointerIsDefined() || function.hasFnAttribute(llvm::Attribute::StrictFP) ||
        function.isPresplitCoroutine())
        throw Unmodelled{"null_pointer_is_valid, strictfp or presplitcoroutine", &function};
    llvm::SmallPtrSet<const llvm::BasicBlock*, 32> seen;
    order(function.getEntryBlock(), seen);
    for (const llvm::BasicBlock& block : function) {
        if (m_cuts.contains(&block))
            order(block, seen);
    }
}

void Flow::order(const llvm::BasicBlock& start, llvm::SmallPtrSetImpl<const llvm::BasicBlock*>& seen) {
    for (std::vector<std::pair<const llvm::BasicBlock*, unsigned>> path{{&start, 0}}; !path.empty();) {
        auto& [block, next] = path.back();
        if (next == block->getTerminator()->getNumSuccessors()) {
            m_postorder.push_back(block);
            path.pop_back();
        } else if (const llvm::BasicBlock* successor = block->getTerminator()->getSuccessor(next++);
                   !m_cuts.contains(successor) && seen.insert(successor).second) {
            path.emplace_back(successor, 0);
        }
    }
}

Arrival Flow::start() {
    Arrival arrival{&m_function.getEntryBlock(),
                    {.heap = m_world.initialHeap(),
                     .effectCount = number(0, World::countBits),
                     .epoch = number(0, World::countBits)}};
    for (const llvm::Argument& parameter : m_function.args()) {
        Step step = stepAt(parameter, arrival.state);
        Lanes lanes = underAttributes(step, m_world.arguments()[parameter.getArgNo()], *parameter.getType(),
                                      parameter.getAttributes());
        if (parameter.getType()->isPointerTy()) {
            if (!llvm::isUIntN(parameterBits, parameter.getArgNo() + 1))
                step.unmodelled("a pointer past the fifteenth parameter");
            lanes.front().parameter = number(parameter.getArgNo() + 1, parameterBits);
            if (parameter.hasAttribute(llvm::Attribute::Writable))
                step.fault(no(step.objects().isWritable(lanes.front().object)), "has a pointer that is not `writable`");
        }
        arrival.state.set(parameter, std::move(lanes));
    }
    return arrival;
}

std::vector<Arrival> Flow::advance(std::vector<Arrival> arrivals, std::optional<State>& returned) {
    Waiting waiting;
    Waiting paused;
    for (Arrival& arrival : arrivals)
        waiting.try_emplace(arrival.block, std::move(arrival.state));
    for (const llvm::BasicBlock* block : llvm::reverse(m_postorder)) {
        const auto found = waiting.find(block);
        if (found == waiting.end())
            continue;
        State state = std::move(found->second);
        waiting.erase(found);
        for (const llvm::Instruction& instruction :
             llvm::make_range(block->getFirstNonPHIIt(), block->getTerminator()->getIterator())) {
            Step step = stepAt(instruction, state);
            m_world.spendInstruction();
            try {
                if (Lanes lanes = encode(step); !instruction.getType()->isVoidTy())
                    state.set(instruction, std::move(lanes));
            } catch (Unmodelled& failure) {
                failure.place = failure.place ? failure.place : &instruction;
                throw;
            }
        }
        leave(*block, state, waiting, paused, returned);
    }
    if (!waiting.empty())
        throw Unmodelled{"this shape of loop", waiting.begin()->first};
    arrivals.clear();
    for (const llvm::BasicBlock* block : llvm::reverse(m_postorder)) {
        if (const auto found = paused.find(block); found != paused.end())
            arrivals.push_back({block, std::move(found->second)});
    }
    return arrivals;
}

void Flow::giveBack(const llvm::ReturnInst& exit, State& state, std::optional<State>& returned) {
    Step step = stepAt(exit, state);
    step.fault(truth(m_function.doesNotReturn()), "returns, though it is `noreturn`");
    Lanes result = underAttributes(step, exit.getReturnValue() ? step.operand(0) : Lanes(), *m_function.getReturnType(),
                                   m_function.getAttributes().getRetAttrs());
    if (m_callees.empty()) {
        capture(step, result);
        for (const Lane& lane : result)
            step.doubt(Objects::isLocal(lane.object), "a pointer to an object that has ended");
    }
    state.values.clear();
    state.set(m_function, std::move(result));
    if (returned)
        returned->merge(state);
    else
        returned = std::move(state);
}

void Flow::leave(const llvm::BasicBlock& block, State& state, Waiting& waiting, Waiting& paused,
                 std::optional<State>& returned) {
    const llvm::Instruction& terminator = *block.getTerminator();
    Step step = stepAt(terminator, state);
    if (isOpenEnd(terminator) || hasHoles(terminator))
        step.unmodelled("code that is unfinished");
    if (llvm::isa<llvm::UnreachableInst>(terminator))
        return step.fault(truth(true), "reaches `unreachable`");
    if (const auto* exit = llvm::dyn_cast<llvm::ReturnInst>(&terminator))
        return giveBack(*exit, state, returned);
    for (const auto& [target, condition] : waysOutOf(step, terminator)) {
        State before = state;
        before.reached = both(state.reached, condition);
        if (before.reached.is_false())
            continue;
        // All phis read before any of them is written.
        std::vector<std::pair<const llvm::PHINode*, Lanes>> phis;
        for (const llvm::PHINode& phi : target->phis()) {
            Step own = stepAt(phi, before);
            if (hasHoles(phi))
                own.unmodelled("an operand that is still to be chosen");
            phis.emplace_back(&phi,
                              underFastMath(own, own.valueOf(*phi.getIncomingValueForBlock(&block)), *phi.getType()));
        }
        for (auto& [phi, lanes] : phis)
            before.set(*phi, std::move(lanes));
        mergeInto(m_cuts.contains(target) ? paused : waiting, target, std::move(before));
    }
}

} // namespace irloom::prove
