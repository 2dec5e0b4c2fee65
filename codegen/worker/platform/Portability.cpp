#include "codegen/worker/platform/Portability.h"

#include "codegen/worker/platform/Varargs.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>

namespace irloom {

namespace {

/// These take and give only `int`, floats, strings and streams, and do the same in every C library.
constexpr llvm::StringLiteral portableEverywhere =
    "std(in|out|err)|v?(f|s)?(printf|scanf)|f?puts|f?putc|putchar|f?getc|getchar|ungetc|fgets|f(open|close|flush|eof|"
    "error)|perror|"
    "rewind|remove|setbuf|free|exit|_Exit|abort|atexit|getenv|s?rand|ato(i|f|ll)|strto(d|f|ll|ull)|(ll)?abs|__assert_"
    "fail|"
    "str(len|cpy|cat|cmp|casecmp|r?chr|str|pbrk|c?spn|tok|dup)|stpcpy|is(alpha|digit|alnum|space|upper|lower|punct|"
    "print|xdigit|"
    "cntrl|graph|blank)|to(upper|lower)|__errno_location|clock|u?sleep|putchard|printd|"
    "(a?(sin|cos|tan)h?|atan2|sqrt|cbrt|exp(2|m1)?|log(2|10|1p)?|pow|fabs|floor|ceil|l{0,2}round|trunc|rint|nearbyint|"
    "erfc?|[tl]gamma|"
    "fmod|hypot|fmin|fmax|fma|fdim|copysign|remainder|ldexp|frexp|modf)f?";

/// These need a `size_t` and a `time_t` of 64 bits too.
constexpr llvm::StringLiteral portableWithWideSizes =
    "v?snprintf|(m|c|re|aligned_)alloc|mem(cpy|move|set|cmp|chr)|b(cmp|zero)|strn(len|cpy|cat|cmp|casecmp|dup)|f(read|"
    "write)|setvbuf|"
    "qsort|bsearch|time|difftime|__(v?(f|s|sn)?printf|mem(cpy|move|set)|st[rp]n?(cpy|cat))_chk|_Z(n[wa]m|d[la]Pv).*";

/// And these a `long` of 64 bits, POSIX, and the C++ ABI that all but Windows share.
constexpr llvm::StringLiteral portableAmongUnixes =
    "strtou?l|atol|labs|f(seek|tell)|get(line|delim)|read|write|_exit|s?random|nanosleep|strtok_r|strsep|pthread_("
    "create|join|exit|self)|"
    "__isoc(99|23)_.*|__ctype_.*|_Z.*|__cxa_.*|__dynamic_cast|__dso_handle|__gxx_personality_v0|_Unwind_Resume";

bool meansTheSame(const llvm::Use& use, const FormatFunction& function, const Abi& one, const Abi& other) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    const std::optional<unsigned> place = call && call->isCallee(&use) ? function.formatOf(*call) : std::nullopt;
    if (!place)
        return false;
    llvm::StringRef format;
    if (!llvm::getConstantStringInfo(call->getArgOperand(*place), format))
        return one.longBits == other.longBits;
    return hostFormat(format, function.use, one) == hostFormat(format, function.use, other);
}

/// A compiler spells out how its machine passes a struct or a `long`, in a function's type and in `byval`.
bool mayPassOtherwise(const llvm::Function& function, llvm::ArrayRef<const llvm::Module*> program) {
    const auto disagrees = [&](const llvm::Module* each) {
        const llvm::Function* namesake = each->getFunction(function.getName());
        return namesake && !namesake->hasLocalLinkage() && !function.hasLocalLinkage() &&
               nameOf(*namesake->getFunctionType()) != nameOf(*function.getFunctionType());
    };
    const auto callsUnknown = [](const llvm::Instruction& each) {
        return llvm::isa<llvm::CallBase>(each) && llvm::cast<llvm::CallBase>(each).isIndirectCall();
    };
    return function.getAttributes().hasAttrSomewhere(llvm::Attribute::ByVal) || llvm::any_of(program, disagrees) ||
           llvm::any_of(llvm::instructions(function), callsUnknown);
}

} // namespace

bool isPortable(llvm::StringRef name, const Abi& abi) {
    const auto matches = [name](llvm::StringRef names) { return llvm::Regex(("^(" + names + ")$").str()).match(name); };
    return matches(portableEverywhere) || (abi.pointerBits == 64 && matches(portableWithWideSizes)) ||
           (abi.longBits == 64 && matches(portableAmongUnixes));
}

bool hasLongDouble(const llvm::Module& module) {
    const auto isLong = [](const llvm::Value* value) {
        return value->getType()->isX86_FP80Ty() || value->getType()->isFP128Ty();
    };
    return llvm::any_of(module, [&](const llvm::Function& function) {
        return llvm::any_of(llvm::instructions(function),
                            [&](const llvm::Instruction& each) { return llvm::any_of(each.operand_values(), isLong); });
    });
}

std::optional<FormatFunction> FormatFunction::of(const llvm::Function& function) {
    static const llvm::Regex family("^(__isoc99_|__isoc23_|__)?(v?)(f|s|sn)?(printf|scanf)(_chk)?$");
    llvm::SmallVector<llvm::StringRef> parts;
    if (!function.isDeclaration() || !family.match(function.getName(), &parts))
        return std::nullopt;
    return FormatFunction{parts[4] == "scanf" ? FormatKind::Scan : FormatKind::Print, !parts[2].empty()};
}

std::optional<unsigned> FormatFunction::formatOf(const llvm::CallBase& call) const {
    const unsigned index = call.getFunctionType()->getNumParams() - (takesList ? 2 : 1);
    const bool fits = call.getFunctionType()->isVarArg() != takesList && index < call.arg_size() &&
                      call.getArgOperand(index)->getType()->isPointerTy();
    return fits ? std::optional(index) : std::nullopt;
}

std::optional<std::string> obstacleToJoining(const llvm::Module& module, const Abi& other,
                                             llvm::ArrayRef<const llvm::Module*> program) {
    const auto isLinked = [&](llvm::StringRef name) {
        return llvm::any_of(program, [&](const llvm::Module* each) {
            const llvm::GlobalValue* global = each->getNamedValue(name);
            return global && !global->isDeclaration() && !global->isDiscardableIfUnused();
        });
    };
    const Abi own = Abi::of(module);
    if (own.pointerBits != other.pointerBits)
        return "pointers have another size there";
    if (own.list != other.list && usesVaList(module))
        return "a va_list is another thing there";
    if (hasLongDouble(module))
        return "a long double is another thing there";
    for (const llvm::Function& function : module) {
        if ((!function.isDeclaration() || isLinked(function.getName())) && mayPassOtherwise(function, program))
            return sentence("{0} may pass its arguments in another way there", nameOf(function));
    }
    for (const llvm::GlobalValue& global : module.global_values()) {
        const llvm::StringRef name = global.getName();
        if (!global.isDeclaration() || global.use_empty() || name.starts_with("llvm.") || isLinked(name))
            continue;
        const auto* function = llvm::dyn_cast<llvm::Function>(&global);
        const std::optional<FormatFunction> format = function ? FormatFunction::of(*function) : std::nullopt;
        if (!format && !(isPortable(name, own) && isPortable(name, other)))
            return sentence("{0} is not known to be the same in both libraries", nameOf(global));
        if (format &&
            !llvm::all_of(global.uses(), [&](const llvm::Use& use) { return meansTheSame(use, *format, own, other); }))
            return sentence("a format of {0} may mean something else there", nameOf(global));
    }
    return std::nullopt;
}

} // namespace irloom
