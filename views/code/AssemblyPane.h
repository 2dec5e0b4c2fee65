#pragma once

#include "codegen/client/JobHandle.h"
#include "codegen/jobs/AssemblyJob.h"
#include "views/passes/PassSession.h"

#include <QWidget>

class QComboBox;

namespace irloom {

class GeneratedView;
class WorkerPool;

/// The assembly of the function on show, in the document or at the timeline's step. In the document, its blocks and the
/// selection follow each other. It does nothing while out of sight.
class AssemblyPane : public QWidget {
    Q_OBJECT

public:
    AssemblyPane(Editor& editor, const PassSession& passes, WorkerPool& pool);

    /// The target and the level that the user chose.
    const NativeOptions& options() const { return m_options; }

private:
    void offerTargets();
    void offerLevels();
    void takeOptions();
    void forget();
    void refresh();
    const Diagnostic* obstacle() const;
    void generate(const llvm::Function& function);
    void generateAtStop(PassSession::Stop stop);
    void assemble(const std::string& text, const std::string& function, const Positions& positions);
    void showAssembly(const FunctionAssembly& assembly, const Positions& positions);
    std::vector<BlockId> selectedBlocks() const;
    void showSelection();
    void selectAtCursor();

    Editor& m_editor;
    const PassSession& m_passes;
    WorkerPool& m_pool;
    /// Gets the module of a step back.
    PipelineRunner m_replay{m_pool};
    bool m_showsStop = false;
    QComboBox* m_target;
    QComboBox* m_level;
    GeneratedView* m_view;
    NativeOptions m_options;
    Subscription m_work;
    /// Says that the pane is at work, once that has taken a while.
    QTimer m_patience;
    /// The block that each line came from, if any. Empty unless the assembly on show is up to date.
    std::vector<BlockId> m_lineBlocks;
    QString m_notes;
};

} // namespace irloom
