#include "codegen/worker/passes/PipelineText.h"

#include "codegen/common/PassCatalogue.h"
#include "model/core/NearNames.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

#include <QRegularExpression>

namespace irloom {

namespace {

std::string expandShorthands(llvm::StringRef typed) {
    return QString::fromStdString(typed.str())
        .simplified()
        .replace(QRegularExpression(" ?([,()]) ?"), "\\1")
        .replace(' ', ',')
        .replace(QRegularExpression("(^|,)-{1,2}(passes=)?"), "\\1")
        .replace(QRegularExpression("(^|,)(O[0-3sz])(?=,|$)"), "\\1default<\\2>")
        // Named on its own, instcombine aborts unless one round reaches a fixed point. That is for LLVM's tests.
        .replace(QRegularExpression("(^|[,(])instcombine(?=[,)]|$)"), "\\1instcombine<no-verify-fixpoint>")
        .toStdString();
}

std::vector<llvm::StringRef> topLevelElements(llvm::StringRef pipeline) {
    std::vector<llvm::StringRef> elements;
    std::size_t start = 0;
    int depth = 0;
    for (const auto [at, character] : llvm::enumerate(pipeline)) {
        depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
        if (character == ',' && depth == 0)
            elements.push_back(pipeline.slice(std::exchange(start, at + 1), at));
    }
    elements.push_back(pipeline.substr(start));
    return elements;
}

llvm::StringRef nameIn(llvm::StringRef element) {
    return element.take_until([](char each) { return each == '<' || each == '('; });
}

/// In a plain `loop(...)` these abort.
bool needsMemorySsa(llvm::StringRef element) {
    return nameIn(element) == "licm" || nameIn(element) == "lnicm";
}

using Parse = llvm::function_ref<llvm::Error(llvm::StringRef)>;

/// Only by trying can one learn what a plugin's pass runs on.
std::string nestByTrying(llvm::StringRef element, Parse parse) {
    for (const char* pattern : {"cgscc({0})", "function({0})", "function(loop({0}))"}) {
        if (std::string nested = sentence(pattern, element); !llvm::errorToBool(parse(nested)))
            return nested;
    }
    return element.str();
}

std::string nest(llvm::StringRef element, Parse parse) {
    if (!isBuiltIn(nameIn(element)) || element.starts_with("print<"))
        return llvm::errorToBool(parse(sentence("module({0})", element))) ? nestByTrying(element, parse)
                                                                          : element.str();
    const PassInfo* pass = findPass(nameIn(element));
    if (nameIn(element) == "loop" || nameIn(element) == "loop-mssa" || (pass && pass->level == PassLevel::Function))
        return sentence("function({0})", element);
    if (pass && pass->level == PassLevel::Loop)
        return sentence("function({0}({1}))", needsMemorySsa(element) ? "loop-mssa" : "loop", element);
    return pass && pass->level == PassLevel::CallGraph ? sentence("cgscc({0})", element) : element.str();
}

/// Names the first word that is no pass, if there is one.
llvm::Error checkNames(llvm::StringRef pipeline, Parse parse) {
    std::vector<std::string> names;
    llvm::append_range(names, llvm::map_range(knownPasses(), std::mem_fn(&PassInfo::name)));
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(pipeline, words, ",()");
    for (const llvm::StringRef word : words) {
        const llvm::StringRef name = nameIn(word);
        if (isBuiltIn(name) || !llvm::errorToBool(parse(word)))
            continue;
        const std::vector<std::string> near = nearNames(name, names);
        return refuse("There is no pass named '{0}'.{1}", name,
                      near.empty() ? "" : " Did you mean " + llvm::join(near, " or ") + "?");
    }
    return llvm::Error::success();
}

} // namespace

llvm::Expected<std::string> spellPipeline(llvm::StringRef typed,
                                          llvm::function_ref<llvm::Error(llvm::StringRef)> parse) {
    const std::string pipeline = expandShorthands(typed);
    if (pipeline.empty())
        return refuse("Name a level such as O2, or passes such as mem2reg,instcombine.");
    const std::vector<llvm::StringRef> elements = topLevelElements(pipeline);
    // LLVM takes the first pass's level for the whole list, and gives MemorySSA only if that one needs it.
    const bool lacksMemorySsa = !needsMemorySsa(elements.front()) && llvm::any_of(elements, needsMemorySsa);
    if (!lacksMemorySsa && !llvm::errorToBool(parse(pipeline)))
        return pipeline;
    IRLOOM_TRY(checkNames(pipeline, parse));
    const std::string nested =
        llvm::join(llvm::map_range(elements, [parse](llvm::StringRef each) { return nest(each, parse); }), ",");
    if (llvm::Error error = parse(nested))
        return refuse("LLVM does not accept this pipeline: {0}.",
                      llvm::StringRef(llvm::toString(std::move(error))).trim());
    return nested;
}

} // namespace irloom
