#include "model/diagnostics/warnings/Warnings.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>

namespace irloom {

namespace {

/// For the functions that take only doubles and return one, how many they take. Otherwise 0.
unsigned doublesTakenBy(llvm::StringRef name) {
    return llvm::StringSwitch<unsigned>(name)
        .Cases({"sqrt", "cbrt", "exp", "exp2", "log", "log2", "log10", "fabs", "floor", "ceil", "round", "trunc"}, 1)
        .Cases({"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"}, 1)
        .Cases({"pow", "fmod", "atan2", "hypot", "fmin", "fmax"}, 2)
        .Default(0);
}

} // namespace

void checkMathCall(Inspection& inspection, const llvm::CallBase& call, const llvm::Function& callee) {
    llvm::StringRef name = callee.getName();
    const bool isSingle = name.consume_back("f");
    const unsigned count = doublesTakenBy(name);
    if (count == 0 || !callee.isDeclaration() || call.getFunctionType() != callee.getFunctionType())
        return;
    llvm::Type* real =
        isSingle ? llvm::Type::getFloatTy(call.getContext()) : llvm::Type::getDoubleTy(call.getContext());
    const auto isReal = [&](const llvm::Value* value) { return value->getType() == real; };
    const bool argumentsAgree = call.arg_size() == count && llvm::all_of(call.args(), isReal);
    if (argumentsAgree && isReal(&call))
        return;
    Diagnostic& problem = inspection.warning(
        argumentsAgree ? Code::CallResultType : Code::CallArgumentType, call,
        sentence("The C library's {0} takes {1} and returns one, whatever its declaration here says, so this call "
                 "gives nonsense. The one for {2} is {3}.",
                 callee.getName(), counted(count, nameOf(*real)), isSingle ? "double" : "float",
                 name.str() + (isSingle ? "" : "f")));
    inspection.relate(problem, callee, nameOf(callee) + " is declared here");
}

void checkLibraryVariable(Inspection& inspection, const llvm::LoadInst& load) {
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(load.getPointerOperand());
    if (!variable || !variable->hasInitializer() || !llvm::isa<llvm::ConstantPointerNull>(variable->getInitializer()) ||
        !llvm::is_contained<llvm::StringRef>({"stdin", "stdout", "stderr"}, variable->getName()) ||
        inspection.isCrowded() || !llvm::all_of(variable->users(), llvm::IsaPred<llvm::LoadInst>))
        return;
    Diagnostic& problem = inspection.warning(
        Code::Redefinition, load,
        sentence("{0} is defined in this module, so it is a new variable that holds null and not the C library's "
                 "stream. To use that, declare it: {0} = external global ptr.",
                 nameOf(*variable)));
    inspection.relate(problem, *variable, nameOf(*variable) + " is defined here");
}

} // namespace irloom
