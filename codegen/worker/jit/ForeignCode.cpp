#include "codegen/worker/jit/ForeignCode.h"

#include "codegen/worker/platform/Varargs.h"
#include "model/core/Names.h"
#include "model/core/Platform.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>

namespace irloom {
namespace {

/// A global because compiled code has no other way to it. A worker runs one program.
Abi programAbi;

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

bool isPortable(llvm::StringRef name, const Abi& abi) {
    const auto matches = [name](llvm::StringRef names) { return llvm::Regex(("^(" + names + ")$").str()).match(name); };
    return matches(portableEverywhere) || (abi.pointerBits == 64 && matches(portableWithWideSizes)) ||
           (abi.longBits == 64 && matches(portableAmongUnixes));
}

struct FormatFunction {
    FormatKind use = FormatKind::Print;
    bool takesList = false;

    static std::optional<FormatFunction> of(const llvm::Function& function) {
        static const llvm::Regex family("^(__isoc99_|__isoc23_|__)?(v?)(f|s|sn)?(printf|scanf)(_chk)?$");
        llvm::SmallVector<llvm::StringRef> parts;
        if (!function.isDeclaration() || !family.match(function.getName(), &parts))
            return std::nullopt;
        return FormatFunction{parts[4] == "scanf" ? FormatKind::Scan : FormatKind::Print, !parts[2].empty()};
    }

    /// The format is the last fixed argument, but for a list. Nothing for a call that cannot be one of this function.
    std::optional<unsigned> formatOf(const llvm::CallBase& call) const {
        const unsigned index = call.getFunctionType()->getNumParams() - (takesList ? 2 : 1);
        const bool fits = call.getFunctionType()->isVarArg() != takesList && index < call.arg_size() &&
                          call.getArgOperand(index)->getType()->isPointerTy();
        return fits ? std::optional(index) : std::nullopt;
    }
};

bool formatsDiffer(const Abi& abi) {
    return abi.longBits != 64 || abi.longDoubleBits == 64;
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
