#include "codegen/worker/jit/ForeignCode.h"

#include "codegen/worker/platform/Portability.h"
#include "codegen/worker/platform/Varargs.h"
#include "model/core/Names.h"
#include "model/core/Platform.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

/// A global because compiled code has no other way to it. A worker runs one program.
Abi programAbi;

bool formatsDiffer(const Abi& abi) {
    return abi.longBits != 64 || abi.longDoubleBits == 64;
}

std::optional<LayoutDifference> obstacleInLibrary(const llvm::GlobalValue& declared, const Abi& abi) {
    const llvm::Value* use = declared.use_empty() ? &declared : declared.user_back();
    if (!isPortable(declared.getName(), abi))
        return LayoutDifference{sentence("{0} is not known to be the same in this machine's library", nameOf(declared)),
                                use};
    const auto* function = llvm::dyn_cast<llvm::Function>(&declared);
    const std::optional<FormatFunction> format = function ? FormatFunction::of(*function) : std::nullopt;
    if (!format)
        return std::nullopt;
    if (hasLongDouble(*declared.getParent()) &&
        (abi.longDoubleBits != Abi::host().longDoubleBits || abi.triple.isOSWindows()))
        return LayoutDifference{sentence("{0} takes another long double here", nameOf(declared)), use};
    const bool needsAdapting = formatsDiffer(abi) || abi.list != Abi::host().list;
    const auto isAdaptable = [&](const llvm::Use& each) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(each.getUser());
        return call && call->isCallee(&each) && format->formatOf(*call);
    };
    if (needsAdapting && !llvm::all_of(declared.uses(), isAdaptable))
        return LayoutDifference{
            sentence("{0} is called through a pointer, or not with the type that it has", nameOf(declared)), use};
    if (format->takesList && (!abi.list || abi.pointerBits != 64))
        return LayoutDifference{"a va_list is another thing here", use};
    return std::nullopt;
}

void adaptCall(llvm::CallBase& call, const FormatFunction& function, const Abi& abi) {
    const std::optional<unsigned> format = function.formatOf(call);
    if (!format)
        return;
    llvm::IRBuilder<> builder(&call);
    if (formatsDiffer(abi)) {
        const llvm::FunctionCallee translate = call.getModule()->getOrInsertFunction(
            hostFormatName, builder.getPtrTy(), builder.getPtrTy(), builder.getInt32Ty());
        call.setArgOperand(*format,
                           builder.CreateCall(translate, {call.getArgOperand(*format),
                                                          builder.getInt32(static_cast<unsigned>(function.use))}));
    }
    if (function.takesList && abi.list != Abi::host().list)
        call.setArgOperand(*format + 1, hostListFrom(builder, call.getArgOperand(*format + 1), *abi.list));
}

/// What the object files of Apple and Windows have, and ELF does not.
void dropObjectFormat(llvm::Module& module) {
    for (llvm::GlobalObject& global : module.global_objects()) {
        global.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
        global.setComdat(nullptr);
        global.setSection("");
        if (global.hasAvailableExternallyLinkage())
            global.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
}

} // namespace

std::optional<LayoutDifference> obstacleToCompiling(const llvm::Module& module) {
    if (auto difference = layoutDifference(module, llvm::DataLayout(impliedLayout({})), "there", "here"))
        return difference;
    const Abi abi = Abi::of(module);
    if (abi.isLike(Abi::host()))
        return std::nullopt;
    if ((!abi.list || abi.pointerBits != 64 || abi.list->isBigEndian) && usesVaList(module))
        return LayoutDifference{"a va_list is another thing here"};
    for (const llvm::GlobalValue& global : module.global_values()) {
        if (!global.isDeclaration() || global.getName().starts_with("llvm."))
            continue;
        if (auto obstacle = obstacleInLibrary(global, abi))
            return obstacle;
    }
    return std::nullopt;
}

void adaptForeignCode(llvm::Module& module) {
    const Abi& abi = programAbi = Abi::of(module);
    if (abi.isLike(Abi::host()))
        return;
    if (abi.list != Abi::host().list && usesVaList(module))
        packVariadicArguments(module, *abi.list);
    for (llvm::Function& function : module) {
        const std::optional<FormatFunction> format = FormatFunction::of(function);
        for (llvm::User* user : function.users()) {
            if (auto* call = llvm::dyn_cast<llvm::CallBase>(user);
                call && format && call->getCalledOperand() == &function)
                adaptCall(*call, *format, abi);
        }
    }
    if (!abi.triple.isOSBinFormatELF())
        dropObjectFormat(module);
}

const char* formatForHost(const char* format, FormatKind use) {
    thread_local std::string translated;
    translated = hostFormat(format, use, programAbi);
    return translated.c_str();
}

} // namespace irloom
