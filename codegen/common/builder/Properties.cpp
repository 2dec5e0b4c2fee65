#include "codegen/common/builder/Creation.h"
#include "codegen/common/builder/Expressions.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace irloom::cpp {
namespace {

using llvm::dyn_cast;

/// These two give method calls that still lack their object.
Pieces fastMathSetters(llvm::FastMathFlags flags) {
    if (flags.isFast())
        return {"setFast(true)"};
    Pieces setters;
    for (const auto& [name, isSet] : {std::pair{"AllowReassoc", flags.allowReassoc()},
                                      {"NoNaNs", flags.noNaNs()},
                                      {"NoInfs", flags.noInfs()},
                                      {"NoSignedZeros", flags.noSignedZeros()},
                                      {"AllowReciprocal", flags.allowReciprocal()},
                                      {"AllowContract", flags.allowContract()},
                                      {"ApproxFunc", flags.approxFunc()}})
        if (isSet)
            setters.push_back(std::string("setHas") + name + "(true)");
    return setters;
}

Pieces flagSetters(const llvm::Instruction& instruction) {
    static constexpr std::array tailKinds{"None", "Tail", "MustTail", "NoTail"};
    Pieces setters;
    if (llvm::isa<llvm::FPMathOperator>(instruction))
        setters = fastMathSetters(instruction.getFastMathFlags());
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) &&
        instruction.isVolatile())
        setters.emplace_back("setVolatile(true)");
    if (const auto* load = dyn_cast<llvm::LoadInst>(&instruction); load && load->isAtomic())
        setters.push_back(call("setAtomic", {spellOrdering(load->getOrdering()), spellScope(*load)}));
    if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction); store && store->isAtomic())
        setters.push_back(call("setAtomic", {spellOrdering(store->getOrdering()), spellScope(*store)}));
    if (const auto* exchange = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction); exchange && exchange->isWeak())
        setters.emplace_back("setWeak(true)");
    if (const auto* slot = dyn_cast<llvm::AllocaInst>(&instruction); slot && slot->isUsedWithInAlloca())
        setters.emplace_back("setUsedWithInAlloca(true)");
    if (const auto* slot = dyn_cast<llvm::AllocaInst>(&instruction); slot && slot->isSwiftError())
        setters.emplace_back("setSwiftError(true)");
    if (const auto* pad = dyn_cast<llvm::LandingPadInst>(&instruction); pad && pad->isCleanup())
        setters.emplace_back("setCleanup(true)");
    if (const auto* site = dyn_cast<llvm::CallInst>(&instruction);
        site && site->getTailCallKind() != llvm::CallInst::TCK_None)
        setters.push_back(std::string("setTailCallKind(CallInst::TCK_") + tailKinds.at(site->getTailCallKind()) + ")");
    return setters;
}

} // namespace

std::string asInstruction(const Creation& creation, const std::string& variable) {
    return (creation.pointee == "Value" ? call("cast<Instruction>", {variable}) : variable) + "->";
}

Pieces spellProperties(Script& script, const llvm::Instruction& instruction, const Creation& creation,
                       const std::string& variable) {
    const std::string object = asInstruction(creation, variable);
    Pieces statements = spellEach(flagSetters(instruction), [&](const std::string& setter) { return object + setter; });
    if (const auto* comparison = dyn_cast<llvm::ICmpInst>(&instruction); comparison && comparison->hasSameSign())
        statements.push_back(call("cast<ICmpInst>", {variable}) + "->setSameSign()");
    if (const auto* site = dyn_cast<llvm::CallBase>(&instruction))
        llvm::append_range(statements, describeCalling(script, object, site->getAttributes(), site->getCallingConv()));
    llvm::append_range(statements, attachMetadata(script, object, instruction));
    return statements;
}

std::string spellOrdering(llvm::AtomicOrdering ordering) {
    static constexpr std::array names{"NotAtomic", "Unordered", "Monotonic",      "",
                                      "Acquire",   "Release",   "AcquireRelease", "SequentiallyConsistent"};
    return std::string("AtomicOrdering::") + names.at(llvm::to_underlying(ordering));
}

std::string spellScope(const llvm::Instruction& instruction) {
    const llvm::SyncScope::ID scope = *llvm::getAtomicSyncScopeID(&instruction);
    if (scope == llvm::SyncScope::System)
        return {};
    if (scope == llvm::SyncScope::SingleThread)
        return "SyncScope::SingleThread";
    return call("context.getOrInsertSyncScopeID", {literal(*instruction.getContext().getSyncScopeName(scope))});
}

} // namespace irloom::cpp
