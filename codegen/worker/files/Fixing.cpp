#include "codegen/jobs/FixJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "model/document/Document.h"

namespace irloom {
namespace {

constexpr std::size_t mostRepairs = 1000;

const Repair* certainRepairOf(const Diagnostic& problem) {
    const auto found = std::ranges::find_if(problem.repairs, &Repair::isCertain);
    return found == problem.repairs.end() ? nullptr : &*found;
}

/// Repairs the text until it parses, and then the module.
class Mender {
public:
    Mender(syntax::Rewrite rewrite, std::vector<Diagnostic> upgrades)
        : m_rewrite(std::move(rewrite)), m_mended(std::move(upgrades)) {}

    Fixed run() {
        const std::size_t most = m_mended.size() + mostRepairs;
        m_document.load(m_rewrite.text());
        while (m_mended.size() < most && mendOne()) {
        }
        std::ranges::sort(m_mended, {}, [](const Diagnostic& each) { return std::tie(each.location, each.message); });
        return {m_document.text(), problemsOf(readSource(m_document.text())), m_mended};
    }

private:
    bool mendOne() {
        // A copy, because a repair renews the document's problems.
        for (Diagnostic& problem : std::vector(m_document.problems())) {
            const Repair* repair = certainRepairOf(problem);
            if (repair && (repair->edit ? edit(*repair->edit, problem) : rewrite(repair->changes, problem))) {
                m_mended.push_back({.code = problem.code,
                                    .message = problem.message,
                                    .location = problem.location,
                                    .repairs = {{repair->title, true}}});
                return true;
            }
        }
        return false;
    }

    bool rewrite(const std::vector<TextChange>& changes, Diagnostic& problem) {
        problem.location = m_rewrite.toOriginal(problem.location);
        m_rewrite.apply(changes);
        m_document.load(m_rewrite.text());
        return true;
    }

    bool edit(const Edit& edit, Diagnostic& problem) {
        if (!m_mapBeforeEdits)
            m_mapBeforeEdits = m_document.sourceMap();
        problem.location = m_rewrite.toOriginal(m_mapBeforeEdits->locationOf(problem.subject));
        return !llvm::errorToBool(m_document.apply(edit).takeError());
    }

    syntax::Rewrite m_rewrite;
    std::vector<Diagnostic> m_mended;
    Document m_document;
    std::optional<SourceMap> m_mapBeforeEdits;
};

} // namespace

void perform(const FixJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    if (source.error && source.error->code == Code::Unreadable)
        channel.reply<FixJob>({.problems = {*source.error}});
    if (source.upgrade)
        channel.reply<FixJob>(Mender(source.upgrade->rewrite, source.upgrade->warnings).run());
    Fixed fixed = Mender(syntax::Rewrite(source.disassembly.value_or(job.source)), {}).run();
    if (source.disassembly)
        for (Diagnostic& problem : fixed.mended)
            problem.location = {};
    channel.reply<FixJob>(fixed);
}

} // namespace irloom
