#include "codegen/worker/passes/Plugins.h"

#include "codegen/common/PassCatalogue.h"
#include "codegen/worker/passes/PluginWords.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/Path.h>

namespace irloom {

namespace {

std::string fileNameOf(llvm::StringRef path) {
    return llvm::sys::path::filename(path).str();
}

/// The classes that a name which is not one of LLVM's stands for. Nothing if the builder does not know it.
std::optional<std::vector<std::string>> classesNamed(llvm::StringRef name, llvm::PassBuilder& builder) {
    llvm::ModulePassManager passes;
    if (isBuiltIn(name) || llvm::errorToBool(builder.parsePassPipeline(passes, name)))
        return std::nullopt;
    std::vector<std::string> classes;
    passes.printPipeline(llvm::nulls(), [&](llvm::StringRef passClass) {
        classes.push_back(passClass.str());
        return passClass;
    });
    return classes;
}

} // namespace

llvm::Error Plugins::load(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        m_announce({.plugin = fileNameOf(path), .phase = PassEvent::Phase::Loading});
        llvm::Expected<llvm::PassPlugin> plugin = llvm::PassPlugin::Load(path);
        if (!plugin)
            return refuse("The plugin {0} cannot be loaded. {1}.", fileNameOf(path),
                          llvm::StringRef(llvm::toString(plugin.takeError())).rtrim('.'));
        m_loaded.push_back(*plugin);
    }
    return llvm::Error::success();
}

void Plugins::registerOne(const llvm::PassPlugin& plugin, llvm::PassBuilder& builder) const {
    m_announce({.plugin = fileNameOf(plugin.getFilename()), .phase = PassEvent::Phase::Registering});
    plugin.registerPassBuilderCallbacks(builder);
}

void Plugins::registerWith(llvm::PassBuilder& builder) const {
    for (const llvm::PassPlugin& plugin : m_loaded)
        registerOne(plugin, builder);
    if (!isEmpty())
        m_announce({.phase = PassEvent::Phase::Building});
}

llvm::StringMap<PluginPass> Plugins::classesIn(llvm::StringRef pipeline) const {
    llvm::SmallVector<llvm::StringRef> names;
    llvm::SplitString(pipeline, names, ",() ");
    llvm::StringMap<PluginPass> found;
    for (const llvm::PassPlugin& plugin : m_loaded) {
        llvm::PassInstrumentationCallbacks callbacks;
        llvm::PassBuilder builder(nullptr, {}, std::nullopt, &callbacks);
        registerOne(plugin, builder);
        for (const llvm::StringRef name : names) {
            const std::vector<std::string> classes = classesNamed(name, builder).value_or(std::vector<std::string>());
            for (const std::string& passClass : classes) {
                // Where names and classes are not one to one, the class is all that tells which pass it is.
                const auto [entry, isNew] =
                    found.try_emplace(passClass, PluginPass{name.str(), fileNameOf(plugin.getFilename())});
                if (classes.size() > 1 || entry->second.name != name)
                    entry->second.name = passClass;
                if (!isNew && entry->second.plugin != fileNameOf(plugin.getFilename()))
                    entry->second.plugin.clear();
            }
        }
    }
    return found;
}

std::vector<PluginPass> Plugins::findPasses() const {
    constexpr std::size_t mostPasses = 1000;
    std::vector<PluginPass> passes;
    for (const llvm::PassPlugin& plugin : m_loaded) {
        llvm::PassInstrumentationCallbacks callbacks;
        llvm::PassBuilder builder(nullptr, {}, std::nullopt, &callbacks);
        registerOne(plugin, builder);
        for (const std::string& word : wordsInLibrary(plugin.getFilename())) {
            if (passes.size() < mostPasses && classesNamed(word, builder))
                passes.push_back({word, fileNameOf(plugin.getFilename())});
        }
    }
    return passes;
}

} // namespace irloom
