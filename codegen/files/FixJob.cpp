#include "codegen/files/FixJob.h"

#include "model/document/Document.h"

#include <unordered_set>

namespace irloom {
namespace {

constexpr std::size_t mostRepairs = 1000;

/// Nothing if the repair is refused.
std::optional<std::string> textAfter(const Repair& repair, Document& document) {
    if (repair.edit)
        return llvm::errorToBool(document.apply(*repair.edit).takeError()) ? std::nullopt
                                                                           : std::optional(document.text());
    syntax::Rewrite rewrite(document.text());
    rewrite.apply(repair.changes);
    return rewrite.text();
}

std::optional<std::string> afterOneRepair(const std::string& text) {
    Document document;
    document.load(text);
    // A copy, because an edit renews the document's problems.
    for (const Diagnostic& problem : std::vector(document.problems()))
        for (const Repair& repair : problem.repairs)
            if (std::optional<std::string> repaired = repair.isCertain ? textAfter(repair, document) : std::nullopt)
                return repaired;
    return std::nullopt;
}

std::string repaired(std::string text) {
    std::unordered_set<std::size_t> seen;
    while (seen.size() < mostRepairs && seen.insert(std::hash<std::string>()(text)).second)
        text = afterOneRepair(text).value_or(text);
    return text;
}

} // namespace

void perform(const FixJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    if (source.error && source.error->code == Code::Unreadable)
        channel.reply<FixJob>({.problems = {*source.error}});
    const std::string text =
        repaired(source.upgrade ? source.upgrade->rewrite.text() : source.disassembly.value_or(job.source));
    channel.reply<FixJob>({text, problemsOf(readSource(text))});
}

} // namespace irloom
