#include "codegen/worker/run/Symbols.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/linux/Libraries.h"
#include "codegen/worker/platform/Abi.h"
#include "model/core/Names.h"
#include "model/core/NearNames.h"
#include "model/core/Refusal.h"
#include "model/listing/Demangle.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>

namespace irloom {

namespace {

/// Also what irloom supplies, and what only a later C or C++ library than this machine's has.
bool isStandardSymbol(llvm::StringRef name) {
    return isInProgramLibraries(name) ||
           llvm::is_contained({"putchard", "printd", "atexit", "at_quick_exit", "pthread_atfork", "__dso_handle"},
                              name) ||
           llvm::any_of(std::array{"__isoc", "__cxa_", "_ZSt", "_ZNSt", "_ZNKSt"},
                        [name](const char* prefix) { return name.starts_with(prefix); });
}

/// `area` for both C's `area` and C++'s `area(int)`.
std::string withoutParameters(const std::string& symbol) {
    return llvm::StringRef(llvm::demangle(symbol)).split('(').first.str();
}

std::string spellSymbol(const std::string& symbol) {
    const std::string readable = sourceNameOf(symbol).full.toStdString();
    return spell('@', symbol) + (readable.empty() ? "" : " (" + readable + ")");
}

std::vector<std::string> namesIn(std::vector<NativeLibrary> libraries) {
    for (const std::string& file : host::standardLibraryFiles()) {
        if (auto library = llvm::expectedToOptional(NativeLibrary::read(file)))
            libraries.push_back(std::move(*library));
    }
    std::vector<std::string> names;
    for (const NativeLibrary& library : libraries)
        llvm::append_range(names, llvm::map_range(library.symbols.keys(), std::mem_fn(&llvm::StringRef::str)));
    return names;
}

} // namespace

Symbols::Symbols(const Units& units, std::vector<NativeLibrary> libraries)
    : m_isAlone(units.count() == 1 && libraries.empty()), m_libraries(std::move(libraries)) {
    for (const llvm::GlobalValue& global : units.program().module().global_values()) {
        if (global.isDeclaration() || !global.hasName())
            continue;
        if (!global.hasLocalLinkage() || units.count() == 1) {
            m_exported.push_back(global.getName().str());
            continue;
        }
        // The linker puts a number behind a private name that clashes.
        const auto [stem, number] = global.getName().rsplit('.');
        m_private[llvm::all_of(number, llvm::isDigit) ? stem : global.getName()] =
            units.nameOf(units.provenanceOf(global).unit);
    }
}

void Symbols::noteUses(const Units& units) {
    for (const llvm::GlobalValue& global : units.program().module().global_values()) {
        if (!global.isDeclaration())
            continue;
        std::optional<Location> first;
        for (const llvm::User* user : global.users()) {
            if (const Location use = units.locationOf(*user); use && (!first || use < *first))
                first = use;
        }
        m_firstUses[global.getName()] = first ? *first : units.locationOf(global);
    }
}

std::string Symbols::hintFor(const std::string& missing) const {
    if (const auto found = m_private.find(missing); found != m_private.end())
        return sentence(" {0} has one, but keeps it to itself: it is static, internal or private.", found->second);
    const std::string stem = withoutParameters(missing);
    for (const std::string& name : m_exported) {
        if (withoutParameters(name) == stem)
            return sentence(" Did you mean {0}?{1}", spellSymbol(name),
                            name == stem || missing == stem ? R"( C++ needs extern "C" to share a name.)" : "");
    }
    std::vector<std::string> near = nearNames(missing, m_exported);
    if (near.empty())
        near = nearNames(missing, namesIn(m_libraries));
    return near.empty() ? "" : sentence(" Did you mean {0}?", spellSymbol(near.front()));
}

RunResult Symbols::refusalFor(std::vector<std::string> missing) const {
    constexpr std::size_t mostExplained = 20;
    const char* lack = m_isAlone ? "Neither the module nor the C library defines {0}.{1}"
                                 : "No file or library of the program defines {0}.{1}";
    std::ranges::sort(missing, {},
                      [this](const std::string& name) { return std::pair(m_firstUses.lookup(name), name); });
    RunResult result{.location = m_firstUses.lookup(missing.front()), .lacksSymbol = true};
    for (const std::string& name : llvm::ArrayRef(missing).take_front(mostExplained))
        result.problems.push_back({.code = Code::UndefinedName,
                                   .message = sentence(lack, spellSymbol(name), hintFor(name)),
                                   .location = m_firstUses.lookup(name)});
    result.message = result.problems.front().message;
    if (missing.size() > 1) {
        const auto others =
            llvm::map_range(llvm::drop_begin(missing), [](const std::string& name) { return spell('@', name); });
        result.message += sentence(" Also missing: {0}.", llvm::join(llvm::to_vector(others), ", "));
    }
    return result;
}

std::optional<RunResult> Symbols::obstacleToStepping(const llvm::Module& module) const {
    // This machine's libraries cannot tell what those of another have.
    const bool knowsLibraries = Abi::of(module).isLike(Abi::host());
    std::vector<std::string> missing;
    std::optional<RunResult> native;
    for (const llvm::GlobalValue& global : module.global_values()) {
        llvm::StringRef name = global.getName();
        if (!global.isDeclaration() || global.use_empty() || name.starts_with("llvm."))
            continue;
        name.consume_front("\1");
        const auto library =
            llvm::find_if(m_libraries, [name](const NativeLibrary& each) { return each.symbols.contains(name); });
        if (library != m_libraries.end() && !native)
            native = {.outcome = Outcome::Unsupported,
                      .location = m_firstUses.lookup(global.getName()),
                      .message = sentence("{0} is native code in {1}, which the stepper cannot run. The JIT can.",
                                          spellSymbol(name.str()), library->path)};
        if (library == m_libraries.end() && knowsLibraries && !global.hasExternalWeakLinkage() &&
            !isStandardSymbol(name) && !llvm::StringRef(module.getModuleInlineAsm()).contains(name))
            missing.push_back(global.getName().str());
    }
    return missing.empty() ? native : refusalFor(missing);
}

} // namespace irloom
