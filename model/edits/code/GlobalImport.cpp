#include "model/edits/code/GlobalImport.h"

#include "model/catalogue/Library.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Fragments.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace irloom {

namespace {

llvm::GlobalValue* counterpartOf(const llvm::GlobalValue& global, llvm::Module& module) {
    const std::string spelled = spelledInSource(global);
    llvm::GlobalValue* named = module.getNamedValue(ownName(global));
    for (llvm::GlobalValue& each : module.global_values()) {
        if (!named && !each.hasName() && nameOf(each) == spelled)
            named = &each;
    }
    if (!named || named->getType() != global.getType())
        return nullptr;
    const auto* ours = llvm::dyn_cast<llvm::GlobalVariable>(named);
    const auto* theirs = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    const bool isAlike = ours && theirs && ours->hasInitializer() && theirs->hasInitializer() &&
                         ours->getInitializer() == theirs->getInitializer();
    return global.isDeclaration() || isAlike ? named : nullptr;
}

llvm::FunctionType* libraryType(const Snapshot& snapshot, llvm::StringRef name) {
    const LibraryFunction* known = findLibraryFunction(name);
    if (!known)
        return nullptr;
    const auto type = [&](std::string_view text) { return llvm::cantFail(parseType(snapshot, text)); };
    return llvm::FunctionType::get(type(known->result), llvm::to_vector(llvm::map_range(known->parameters, type)),
                                   known->isVariadic());
}

llvm::FunctionType* calledType(const llvm::GlobalValue& global) {
    for (const llvm::Use& use : global.uses()) {
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser()); call && call->isCallee(&use))
            return call->getFunctionType();
    }
    return nullptr;
}

/// An empty twin, in no module. What the snippet uses without declaring is a function if it is called.
llvm::Expected<llvm::GlobalValue*> twinOf(const Snapshot& snapshot, const ParsedSnippet& parsed,
                                          llvm::GlobalValue& global, CodeSource source) {
    const std::string name = freeGlobalName(snapshot.module(), ownName(global));
    auto* signature = llvm::dyn_cast<llvm::FunctionType>(global.getValueType());
    if (parsed.isStandIn(global)) {
        signature = libraryType(snapshot, name);
        if (!signature && source == CodeSource::Typed)
            return refuse("The module has no {0}. Declare or add it first.", spelledInSource(global));
        signature = signature ? signature : calledType(global);
    }
    if (llvm::isa<llvm::GlobalAlias, llvm::GlobalIFunc>(global))
        return refuse("{0} is an alias or an ifunc. Paste it into the text instead.", spelledInSource(global));
    if (name.starts_with("llvm.") && name != global.getName())
        return refuse("The module already has another {0}.", spelledInSource(global));
    if (signature) {
        llvm::Function* function =
            llvm::Function::Create(signature, global.getLinkage(), global.getAddressSpace(), name);
        if (const auto* original = llvm::dyn_cast<llvm::Function>(&global))
            function->copyAttributesFrom(original);
        return function;
    }
    const auto& original = llvm::cast<llvm::GlobalVariable>(global);
    auto* variable = new llvm::GlobalVariable(original.getValueType(), original.isConstant(), original.getLinkage(),
                                              nullptr, name, original.getThreadLocalMode(), original.getAddressSpace());
    variable->copyAttributesFrom(&original);
    return variable;
}

void importBody(Transaction& transaction, const ParsedSnippet& parsed, llvm::Function& original, llvm::Function& twin,
                llvm::ValueToValueMapTy& mapping) {
    for (const auto [from, to] : llvm::zip_equal(original.args(), twin.args())) {
        to.setName(ownName(from));
        mapping[&from] = &to;
    }
    // Not through the journal: undo must not bring back a personality that lived in the snippet.
    for (llvm::Use& operand : twin.operands())
        operand = llvm::MapValue(operand.get(), mapping);
    for (llvm::Instruction& instruction : llvm::instructions(original))
        llvm::RemapInstruction(&instruction, mapping, llvm::RF_IgnoreMissingLocals);
    while (!original.empty())
        importBlock(transaction, parsed, original.front(), twin, nullptr);
}

} // namespace

llvm::Expected<ValueId> importGlobals(Transaction& transaction, ParsedSnippet& parsed, CodeSource source,
                                      llvm::ValueToValueMapTy& mapping) {
    const Snapshot& snapshot = transaction.snapshot();
    std::vector<std::pair<llvm::GlobalValue*, llvm::GlobalValue*>> twins;
    for (llvm::GlobalValue& global : parsed.module->global_values()) {
        llvm::GlobalValue* target = &global == parsed.wrapper ? &global : counterpartOf(global, snapshot.module());
        if (!target) {
            IRLOOM_TRY(twinOf(snapshot, parsed, global, source).moveInto(target));
            transaction.add(*target, nullptr);
            transaction.setComments(snapshot.idOf(target), parsed.comments.lookup(&global));
            twins.emplace_back(&global, target);
        }
        mapping[&global] = target;
    }
    ValueId firstBody;
    for (const auto& [original, twin] : twins) {
        if (auto* function = llvm::dyn_cast<llvm::Function>(original)) {
            firstBody = firstBody || function->empty() ? firstBody : snapshot.idOf(twin);
            importBody(transaction, parsed, *function, llvm::cast<llvm::Function>(*twin), mapping);
        } else if (const auto* variable = llvm::cast<llvm::GlobalVariable>(original); variable->hasInitializer()) {
            llvm::cast<llvm::GlobalVariable>(twin)->setInitializer(llvm::MapValue(variable->getInitializer(), mapping));
        }
    }
    std::vector<llvm::StructType*> structs = snapshot.annotations().structs;
    llvm::copy_if(parsed.structs, std::back_inserter(structs),
                  [&](llvm::StructType* type) { return !llvm::is_contained(snapshot.annotations().structs, type); });
    if (structs != snapshot.annotations().structs) {
        transaction.annotate(&Annotations::structs, std::move(structs));
        transaction.perform(nullptr, [] {});
    }
    return firstBody;
}

void importBlock(Transaction& transaction, const ParsedSnippet& parsed, llvm::BasicBlock& block, llvm::Function& host,
                 llvm::BasicBlock* before) {
    const auto settle = [&](llvm::Value& value, const std::string& name) {
        transaction.setName(value, freeLocalName(host, name));
        transaction.setComments(transaction.snapshot().idOf(&value), parsed.comments.lookup(&value));
    };
    std::vector<std::pair<llvm::Instruction*, std::string>> instructions;
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
        instructions.emplace_back(&instruction, ownName(instruction));
        instruction.removeFromParent();
        instruction.setName("");
    }
    const std::string name = ownName(block);
    block.removeFromParent();
    block.setName("");
    transaction.add(block, host, before);
    settle(block, name);
    for (const auto& [instruction, wish] : instructions) {
        if (llvm::DISubprogram* scope = host.getSubprogram())
            instruction->setDebugLoc(llvm::DILocation::get(host.getContext(), 0, 0, scope));
        transaction.add(*instruction, block, nullptr);
        settle(*instruction, wish);
    }
}

} // namespace irloom
