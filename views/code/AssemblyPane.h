#pragma once

#include "codegen/client/JobHandle.h"
#include "codegen/jobs/AssemblyJob.h"
#include "views/passes/PassSession.h"

#include <QWidget>

namespace irloom {

class GeneratedView;
class TargetChooser;
class WorkerPool;

/// The assembly of the function on show, in the document or at the timeline's step. In the document, its lines and the
/// selection follow each other. It does nothing while out of sight.
class AssemblyPane : public QWidget {
    Q_OBJECT

public:
    AssemblyPane(Editor& editor, const PassSession& passes, WorkerPool& pool);

    /// The target and the level that the user chose.
    const NativeOptions& options() const;

private:
    /// Either may be missing.
    struct LineSource {
        BlockId block;
        InstructionId instruction;
    };

    void forget();
    void refresh();
    const Diagnostic* obstacle() const;
    void generate(const llvm::Function& function);
    void generateAtStop(PassSession::Stop stop);
    void assemble(const std::string& text, const std::string& function, const Positions& positions);
    void showAssembly(const FunctionAssembly& assembly, const Positions& positions);
    QString whyUnmarked() const;
    void showSelection();
    void selectAtCursor();

    Editor& m_editor;
    const PassSession& m_passes;
    WorkerPool& m_pool;
    /// Gets the module of a step back.
    PipelineRunner m_replay{m_pool};
    bool m_showsStop = false;
    TargetChooser* m_chooser;
    GeneratedView* m_view;
    Subscription m_work;
    /// Says that the pane is at work, once that has taken a while.
    QTimer m_patience;
    /// What each line came from. Empty unless the assembly on show is up to date.
    std::vector<LineSource> m_sources;
    QString m_notes;
};

} // namespace irloom
