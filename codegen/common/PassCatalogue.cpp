#include "codegen/common/PassCatalogue.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Passes/PassBuilder.h>

#include <set>

namespace irloom {

namespace {

llvm::StringRef withoutParameters(llvm::StringRef name) {
    return name.split('<').first;
}

/// Nothing for the headings of analyses and of passes on machine code.
std::optional<PassLevel> levelUnder(llvm::StringRef heading) {
    return llvm::StringSwitch<std::optional<PassLevel>>(heading)
        .StartsWith("Module passes", PassLevel::Module)
        .StartsWith("CGSCC passes", PassLevel::CallGraph)
        .StartsWith("Function passes", PassLevel::Function)
        .StartsWith("Loop passes", PassLevel::Loop)
        .StartsWith("LoopNest passes", PassLevel::Loop)
        .Default(std::nullopt);
}

/// LLVM gives its list only as text.
std::string printedPassNames() {
    std::string printed;
    llvm::raw_string_ostream out(printed);
    llvm::PassBuilder().printPassNames(out);
    return printed;
}

std::vector<PassInfo> listPasses() {
    const std::string printed = printedPassNames();
    std::map<std::string, PassLevel> levels;
    std::optional<PassLevel> level;
    for (const llvm::StringRef line : llvm::split(printed, '\n')) {
        if (!line.starts_with(" "))
            level = levelUnder(line);
        else if (level)
            levels.try_emplace(withoutParameters(line.trim()).str(), *level);
    }
    std::vector<PassInfo> passes;
    for (const auto& [name, itsLevel] : levels)
        passes.push_back({name, itsLevel});
    return passes;
}

} // namespace

const std::vector<PassInfo>& knownPasses() {
    static const std::vector<PassInfo> passes = listPasses();
    return passes;
}

const PassInfo* findPass(llvm::StringRef name) {
    const std::string wanted = withoutParameters(name).str();
    const auto found = std::ranges::lower_bound(knownPasses(), wanted, {}, &PassInfo::name);
    return found == knownPasses().end() || found->name != wanted ? nullptr : &*found;
}

bool isBuiltIn(llvm::StringRef name) {
    return findPass(name) || llvm::is_contained({"module", "cgscc", "function", "loop", "loop-mssa", "devirt",
                                                 "require", "invalidate", "coro-cond"},
                                                withoutParameters(name));
}

const std::vector<std::string>& knownPrinters() {
    static const std::vector<std::string> printers = [] {
        const std::string printed = printedPassNames();
        std::set<std::string> names;
        bool isOnIr = false;
        for (const llvm::StringRef line : llvm::split(printed, '\n')) {
            if (!line.starts_with(" "))
                isOnIr = levelUnder(line).has_value();
            else if (isOnIr && line.trim().starts_with("print<") && line.contains('>'))
                names.insert(line.trim().split('>').first.str() + ">");
        }
        return std::vector(names.begin(), names.end());
    }();
    return printers;
}

} // namespace irloom
