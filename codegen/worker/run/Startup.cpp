#include "codegen/worker/run/Startup.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace irloom {
namespace {

constexpr int lastPriority = 65535;

struct Hook {
    bool isAtExit = false;
    int priority = lastPriority;
    /// The old sections are walked the other way.
    bool isReversed = false;
};

std::optional<Hook> hookOf(llvm::StringRef section) {
    if (section == ".preinit_array")
        return Hook{.priority = 1};
    if (section.contains("__mod_init_func") || section.starts_with(".CRT$XC"))
        return Hook{};
    if (section.contains("__mod_term_func"))
        return Hook{.isAtExit = true};
    const auto [name, number] = section.drop_front().split('.');
    Hook hook{.isAtExit = name == "fini_array" || name == "dtors", .isReversed = name == "ctors" || name == "dtors"};
    if (!section.starts_with(".") || (!hook.isAtExit && !hook.isReversed && name != "init_array"))
        return std::nullopt;
    if (int given = 0; !number.getAsInteger(10, given))
        hook.priority = hook.isReversed ? lastPriority - given : given;
    return hook;
}

llvm::Error addFunctionsIn(llvm::Constant& constant, const llvm::GlobalVariable& table,
                           std::vector<llvm::Function*>& functions) {
    if (constant.isNullValue())
        return llvm::Error::success();
    if (constant.getType()->isAggregateType()) {
        for (unsigned index = 0; llvm::Constant* part = constant.getAggregateElement(index); ++index)
            IRLOOM_TRY(addFunctionsIn(*part, table, functions));
        return llvm::Error::success();
    }
    auto* function = llvm::dyn_cast<llvm::Function>(constant.stripPointerCastsAndAliases());
    if (!function || llvm::any_of(function->args(), [](const llvm::Argument& each) { return !each.use_empty(); }))
        return refuse("{0} is in the section {1}, where irloom can only call functions that use no arguments.",
                      nameOf(table), table.getSection());
    functions.push_back(function);
    return llvm::Error::success();
}

llvm::Error lowerHooks(llvm::Module& module) {
    for (llvm::GlobalVariable* table : llvm::to_vector(llvm::make_pointer_range(
             llvm::make_filter_range(module.globals(), std::mem_fn(&llvm::GlobalVariable::hasSection))))) {
        const std::optional<Hook> hook = table->hasInitializer() ? hookOf(table->getSection()) : std::nullopt;
        if (!hook)
            continue;
        std::vector<llvm::Function*> functions;
        IRLOOM_TRY(addFunctionsIn(*table->getInitializer(), *table, functions));
        if (hook->isReversed)
            std::ranges::reverse(functions);
        for (llvm::Function* function : functions)
            (hook->isAtExit ? llvm::appendToGlobalDtors : llvm::appendToGlobalCtors)(module, function, hook->priority,
                                                                                     nullptr);
        table->setSection("");
    }
    return llvm::Error::success();
}

/// Makes it a function that passes its call on to what the resolver chose before anything else ran.
void lowerIndirectFunction(llvm::GlobalIFunc& indirect, llvm::FunctionType& type) {
    llvm::Module& module = *indirect.getParent();
    llvm::IRBuilder<> builder(module.getContext());
    const auto define = [&](llvm::FunctionType* signature) {
        auto* function = llvm::Function::Create(signature, llvm::GlobalValue::InternalLinkage, "", module);
        builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", function));
        return function;
    };
    auto* chosen =
        new llvm::GlobalVariable(module, builder.getPtrTy(), /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
                                 llvm::ConstantPointerNull::get(builder.getPtrTy()), indirect.getName() + ".chosen");
    llvm::Function* choose = define(llvm::FunctionType::get(builder.getVoidTy(), false));
    builder.CreateStore(builder.CreateCall(llvm::FunctionType::get(builder.getPtrTy(), false), indirect.getResolver()),
                        chosen);
    builder.CreateRetVoid();
    llvm::appendToGlobalCtors(module, choose, 0);

    llvm::Function* forward = define(&type);
    llvm::CallInst* call =
        builder.CreateCall(&type, builder.CreateLoad(builder.getPtrTy(), chosen),
                           llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(forward->args())));
    call->setTailCallKind(llvm::CallInst::TCK_MustTail);
    call->getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(call);
    // How arguments are passed, as by `byval`, shows only at the calls.
    for (const llvm::User* user : indirect.users()) {
        if (const auto* use = llvm::dyn_cast<llvm::CallBase>(user);
            use && use->getCalledOperand() == &indirect && use->getFunctionType() == &type) {
            forward->setAttributes(use->getAttributes().removeFnAttributes(module.getContext()));
            forward->setCallingConv(use->getCallingConv());
        }
    }
    call->setAttributes(forward->getAttributes());
    call->setCallingConv(forward->getCallingConv());
    forward->takeName(&indirect);
    indirect.replaceAllUsesWith(forward);
}

} // namespace

llvm::Error lowerStartup(llvm::Module& module) {
    for (llvm::GlobalIFunc& indirect : module.ifuncs()) {
        auto* type = llvm::dyn_cast<llvm::FunctionType>(indirect.getValueType());
        if (!type)
            return refuse("The ifunc {0} does not have the type of a function.", nameOf(indirect));
        lowerIndirectFunction(indirect, *type);
    }
    return lowerHooks(module);
}

} // namespace irloom
