#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/prove/Isolation.h"
#include "codegen/worker/prove/Mending.h"
#include "model/core/Names.h"
#include "model/query/FindFunction.h"

namespace irloom {

namespace {

class ProofSession {
public:
    ProofSession(const ProveJob& job, Channel& channel)
        : m_job(job), m_channel(channel), m_before(readValid(job.source, false)),
          m_after(job.after ? std::optional(readValid(*job.after, true)) : std::nullopt) {}

    [[noreturn]] void run() {
        Proofs answer;
        if (!m_after || m_job.sourceFunction || m_job.targetFunction) {
            const auto nameOr = [&](const std::optional<std::string>& own, const std::optional<std::string>& other,
                                    const char* usual) {
                return own ? *own : m_after ? *other : usual;
            };
            const llvm::Function& source = find(m_before, nameOr(m_job.sourceFunction, m_job.targetFunction, "src"));
            answer.proofs.push_back(
                proofOf(source, find(after(), nameOr(m_job.targetFunction, m_job.sourceFunction, "tgt"))));
        } else {
            for (const llvm::Function& target : after().snapshot->module()) {
                if (const llvm::Function* source = namesakeOf(target))
                    answer.proofs.push_back(proofOf(*source, target));
            }
        }
        if (answer.proofs.empty())
            m_channel.reply<ProveJob>(
                {{{.message = "No function is defined under the same name in both files."}}, true});
        m_channel.reply<ProveJob>(answer);
    }

private:
    const Source& after() const { return m_after ? *m_after : m_before; }

    Source readValid(const std::string& bytes, bool isAfter) const {
        Source source = readSource(bytes);
        std::vector<Diagnostic> errors = problemsOf(source);
        std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
        if (!errors.empty())
            m_channel.reply<ProveJob>({errors, isAfter});
        return source;
    }

    const llvm::Function& find(const Source& source, const std::string& name) const {
        llvm::Expected<llvm::Function*> found = findDefinition(source.snapshot->module(), name, "prove");
        if (!found)
            m_channel.reply<ProveJob>({{{.message = llvm::toString(found.takeError())}}, &source != &m_before});
        return **found;
    }

    const llvm::Function* namesakeOf(const llvm::Function& target) const {
        const llvm::Function* source = target.isDeclaration() || !target.hasName()
                                           ? nullptr
                                           : m_before.snapshot->module().getFunction(target.getName());
        return source && !source->isDeclaration() ? source : nullptr;
    }

    Location locate(const llvm::Value& value) const {
        const auto* parameter = llvm::dyn_cast<llvm::Argument>(&value);
        const llvm::Value* place = parameter ? parameter->getParent() : &value;
        const Source& owner = m_before.snapshot->idOf(place) ? m_before : after();
        return owner.map.locationOf(owner.snapshot->idOf(place));
    }

    /// A callee is trusted if it is proved too. Among functions that call each other, none is.
    bool trusts(const std::string& callee) {
        const llvm::Function* target = after().snapshot->module().getFunction(bareName(callee));
        const llvm::Function* source = target ? namesakeOf(*target) : nullptr;
        return source && proofOf(*source, *target, false).verdict == ProofVerdict::Proved;
    }

    Proof proofOf(const llvm::Function& source, const llvm::Function& target, bool isAskedFor = true) {
        const prove::Request request{source, target, m_job.budget, std::bind_front(&ProofSession::locate, this),
                                     std::bind_front(&ProofSession::trusts, this)};
        const auto [entry, isNew] = m_proofs.try_emplace({&source, &target});
        m_channel.setTimeLimit(prove::longestInIsolation(m_job.budget));
        if (isNew)
            entry->second = prove::decideInIsolation(request);
        m_channel.setTimeLimit(prove::longestInIsolation(3 * m_job.budget));
        if (isAskedFor && m_job.findsMends && entry->second.verdict == ProofVerdict::Refuted) {
            const Positions positions(after().snapshot->module(), after().map);
            entry->second.mends = prove::findMends(
                request, [&](const llvm::Instruction& each) { return positions.of(after().snapshot->idOf(&each)); });
        }
        return entry->second;
    }

    const ProveJob& m_job;
    Channel& m_channel;
    Source m_before;
    std::optional<Source> m_after;
    /// One that is still being decided is unknown.
    std::map<std::pair<const llvm::Function*, const llvm::Function*>, Proof> m_proofs;
};

} // namespace

void perform(const ProveJob& job, Channel& channel) {
    ProofSession(job, channel).run();
}

} // namespace irloom
