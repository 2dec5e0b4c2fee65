#pragma once

#include "model/reading/Reader.h"
#include "views/overlays/OverlayKind.h"
#include "views/overlays/kinds/Findings.h"
#include "views/passes/PassSession.h"

namespace irloom {

/// Draws overlays over one side of the step on show. A timeline holds only printed lines, so it has a worker get the
/// function back, and reads that under the timeline's ids.
class StopAnalysis : public QObject {
    Q_OBJECT

public:
    enum class Side : std::uint8_t { Before, After };

    StopAnalysis(const PassSession& session, Side side, const Theme& theme);

    /// `shown` begins with the blocks of its side, and gets the ids of the values that it names. If something is still
    /// to be worked out, `found` follows.
    Decoration decorate(const OverlayChoice& choice, FunctionListing& shown);

Q_SIGNALS:
    void found();

private:
    void forget();
    void fetch();
    void extract(const std::string& module);
    void read(const std::string& text);
    void ask(Wanted wanted);
    void excuse(const std::string& reason);
    void announce();

    const PassSession& m_session;
    Side m_side;
    const Theme& m_theme;
    PipelineRunner m_replay;
    JobHandle m_job;
    bool m_hasAsked = false;
    QString m_excuse;
    Reading m_reading;
    const llvm::Function* m_function = nullptr;
    Wanted m_wanted;
    Findings m_findings;
};

} // namespace irloom
