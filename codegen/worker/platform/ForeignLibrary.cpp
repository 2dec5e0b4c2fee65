#include "codegen/worker/platform/ForeignLibrary.h"

#include "codegen/worker/platform/LinkNeeded.h"
#include "codegen/worker/platform/Preludes.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>

namespace irloom {
namespace {

llvm::StringRef standardNameOnApple(llvm::StringRef name) {
    // An exact symbol has the underscore of Mach-O before it, and may have a version such as $UNIX2003 behind it.
    if (name.consume_front("\1_"))
        name = name.split('$').first;
    return llvm::StringSwitch<llvm::StringRef>(name)
        .Case("__stdinp", "stdin")
        .Case("__stdoutp", "stdout")
        .Case("__stderrp", "stderr")
        .Case("__error", "__errno_location")
        .Case("__toupper", "toupper")
        .Case("__tolower", "tolower")
        .Default(name);
}

llvm::StringRef standardNameOnWindows(llvm::StringRef name) {
    if (name.ends_with("printf") || name.ends_with("scanf"))
        name.consume_front("__mingw_");
    return llvm::StringSwitch<llvm::StringRef>(name)
        .Case("_errno", "__errno_location")
        .Case("_time64", "time")
        .Case("_difftime64", "difftime")
        .Case("_strdup", "strdup")
        .Case("_stricmp", "strcasecmp")
        .Case("_hypot", "hypot")
        .Case("??2@YAPEAX_K@Z", "_Znwm")
        .Case("??_U@YAPEAX_K@Z", "_Znam")
        .Case("??3@YAXPEAX@Z", "_ZdlPv")
        .Case("??3@YAXPEAX_K@Z", "_ZdlPvm")
        .Case("??_V@YAXPEAX@Z", "_ZdaPv")
        .Case("??_V@YAXPEAX_K@Z", "_ZdaPvm")
        .Default(name);
}

/// The headers of Windows define these inline, over functions of their own.
void dropInlineWrappers(Snapshot& snapshot) {
    const llvm::Regex wrapper("^(v?(f|s|sn)?printf|v?(f|s)?scanf|time|difftime)$");
    for (llvm::Function& function : snapshot.module()) {
        if (function.isDeclaration() || !function.isDiscardableIfUnused() || !wrapper.match(function.getName()))
            continue;
        const bool callsLibrary = llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& each) {
            const auto* call = llvm::dyn_cast<llvm::CallBase>(&each);
            return call && call->getCalledOperand()->getName().starts_with("_");
        });
        if (!callsLibrary && !function.hasComdat())
            continue;
        snapshot.ids().forgetBody(function);
        function.deleteBody();
        function.setComdat(nullptr);
    }
}

void takeName(llvm::GlobalValue& global, const std::string& name) {
    if (llvm::GlobalValue* namesake = global.getParent()->getNamedValue(name))
        namesake->setName(name + ".own");
    global.setName(name);
}

void renameDeclarations(Snapshot& snapshot, llvm::StringRef (*standardName)(llvm::StringRef)) {
    llvm::Module& module = snapshot.module();
    for (llvm::GlobalValue& global : module.global_values()) {
        const std::string name = standardName(global.getName()).str();
        if (!global.isDeclaration() || name == global.getName())
            continue;
        llvm::GlobalValue* namesake = module.getNamedValue(name);
        if (namesake && namesake->isDeclaration())
            global.replaceAllUsesWith(namesake);
        else
            takeName(global, name);
    }
}

/// On arm64 the top bit of a pointer to a type's name is a flag, which this machine's C++ library does not know.
void unmarkTypeNames(llvm::Module& module) {
    for (llvm::GlobalVariable& global : module.globals()) {
        if (!global.getName().starts_with("_ZTI") || !global.hasInitializer())
            continue;
        auto* marked = llvm::dyn_cast_or_null<llvm::ConstantExpr>(global.getInitializer()->getAggregateElement(1));
        llvm::GlobalValue* name = module.getNamedValue(("_ZTS" + global.getName().drop_front(4)).str());
        if (marked && name && marked->getOpcode() == llvm::Instruction::IntToPtr)
            marked->replaceAllUsesWith(name);
    }
}

llvm::Error linkPrelude(Snapshot& snapshot, const std::string& text) {
    llvm::Module& module = snapshot.module();
    auto prelude = parsePrelude(text, module);
    IRLOOM_TRY(prelude.takeError());
    IRLOOM_TRY(linkNeeded(snapshot, std::move(*prelude)));
    for (llvm::Function& function : module) {
        if (llvm::StringRef name = function.getName(); name.consume_front("irloom.host."))
            takeName(function, name.str());
    }
    return llvm::Error::success();
}

} // namespace

llvm::Error supplyForeignLibrary(Snapshot& snapshot) {
    const Abi abi = Abi::of(snapshot.module());
    if (abi.triple.isOSDarwin()) {
        renameDeclarations(snapshot, standardNameOnApple);
        unmarkTypeNames(snapshot.module());
    } else if (abi.triple.isOSWindows()) {
        dropInlineWrappers(snapshot);
        renameDeclarations(snapshot, standardNameOnWindows);
    }
    const std::string prelude = preludeFor(abi);
    return prelude.empty() ? llvm::Error::success() : linkPrelude(snapshot, prelude);
}

} // namespace irloom
