#pragma once

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/ProveJob.h"
#include "views/editor/Editor.h"

#include <QFileSystemWatcher>

#include <variant>

namespace irloom {

/// Holds a function of a document to a baseline, and has the verdict decided anew after every change.
class ProofSession : public QObject {
    Q_OBJECT

public:
    /// For these two, the function on show is held to its namesake. The file is followed as it changes.
    struct OtherFile {
        QString path;
    };
    struct MarkedText {
        std::string text;
    };
    /// Both are in the document.
    struct Pair {
        FunctionId source;
        FunctionId target;
    };
    /// `@tgt` is held to `@src`, whenever the document defines both.
    struct ByName {};
    struct Off {};
    using Baseline = std::variant<ByName, Off, OtherFile, MarkedText, Pair>;

    /// A change after which the proof goes through.
    struct Offer {
        QString title;
        Edit edit;
    };

    ProofSession(Editor& editor, WorkerPool& pool);

    void proveAgainst(Baseline baseline);
    /// Takes the document as it is now for the baseline.
    void markPoint();

    bool isActive() const;
    /// Such as "@f against the marked point".
    QString subject() const;
    /// Of the document as it is now. None while that is being decided.
    const std::optional<Proof>& proof() const { return m_proof; }
    /// They come some time after a refutation.
    const std::vector<Offer>& offers() const { return m_offers; }
    /// What is at fault in the document, if anything is.
    ValueId culprit() const;
    bool hasRunnableCounterexample() const;
    /// What was asked for the present proof.
    const ProveJob& job() const { return m_job; }

Q_SIGNALS:
    void changed();

private:
    std::optional<Pair> pair() const;
    bool followsFunctionOnShow() const;
    void forget();
    void start();
    void readThenAsk(const QString& path);
    void ask();
    void take(Answer<ProveJob> answer);
    void conclude(Proof proof);
    void giveUp(const QString& reason);
    void askForMends();
    void offer(const std::vector<Mend>& mends);

    Editor& m_editor;
    WorkerPool& m_pool;
    Baseline m_baseline;
    ProveJob m_job;
    std::optional<Proof> m_proof;
    std::vector<Offer> m_offers;
    /// The receiver of whatever is still to come for this revision.
    std::unique_ptr<QObject> m_pending;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
    Subscription m_work;
};

} // namespace irloom
