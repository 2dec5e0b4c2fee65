#pragma once

#include "app/files/DiskWatcher.h"
#include "views/canvas/CanvasPane.h"
#include "views/code/AssemblyPane.h"
#include "views/code/BuilderPane.h"
#include "views/editor/Editor.h"
#include "views/inspector/Inspector.h"
#include "views/navigation/Navigator.h"
#include "views/overlays/Overlays.h"
#include "views/panels/ModuleList.h"
#include "views/panels/ProblemsPanel.h"
#include "views/passes/PassPanel.h"
#include "views/passes/PassStage.h"
#include "views/run/RunPanel.h"
#include "views/source/SourcePane.h"
#include "views/step/PinsPanel.h"
#include "views/step/StepOverlay.h"
#include "views/step/StepPanel.h"
#include "views/teach/ExerciseStrip.h"
#include "views/text/TextPanel.h"
#include "views/widgets/Banner.h"

namespace irloom {

/// Where a document came from.
struct Origin {
    /// Where Save writes. Empty if it has to ask: for a new document, an example, bitcode, C or C++.
    QString path;
    /// What was opened, which also suggests a name to save under.
    QString source;
};

/// One open document with all of its panes, wired to each other. The window lends them their places.
class DocumentTab : public QObject {
    Q_OBJECT

public:
    DocumentTab(std::shared_ptr<Editor> editor, Origin origin, WorkerPool& pool);

    /// A tab with new panes for the same document and history, to take the place of this one.
    std::unique_ptr<DocumentTab> inTheme(const Theme& theme, WorkerPool& pool) const;

    Editor& editor() const { return *m_editor; }
    Document& document() const { return m_editor->document(); }
    const Origin& origin() const { return m_origin; }
    /// The file's name, or "Untitled".
    QString title() const;
    void markSavedAs(const QString& path);

    /// Starts afresh from the file's contents.
    void take(LoadedFile& file);
    /// Takes them as one undo step, and stays at the same place.
    void reload(LoadedFile& file);
    void startStepping(const RunJob& job, const std::string& input, Stepper::Start where);
    DiskWatcher& watcher() { return m_watcher; }
    /// Of what is in the middle of the window, as a file of that format can hold it.
    Picture picture(PictureFormat format) const;

    /// The canvas, with the source, the task and the banner when there are any.
    QWidget& centre() const { return *m_centre; }
    Banner& banner() const { return *m_banner; }
    ExerciseStrip& exerciseStrip() const { return *m_exerciseStrip; }
    CanvasPane& canvas() const { return *m_canvas; }
    ModuleList& moduleList() const { return *m_moduleList; }
    Inspector& inspector() const { return *m_inspector; }
    TextPanel& textPanel() const { return *m_textPanel; }
    TextPane& textPane() const { return m_textPanel->pane(); }
    AssemblyPane& assembly() const { return *m_assembly; }
    BuilderPane& builder() const { return *m_builder; }
    Overlays& overlays() const { return *m_overlays; }
    ProblemsPanel& problems() const { return *m_problems; }
    RunPanel& runPanel() const { return *m_runPanel; }
    Stepper& stepper() { return m_stepper; }
    const StepActions& stepActions() const { return m_stepActions; }
    const StepOverlay& stepOverlay() const { return m_stepOverlay; }
    StepPanel& stepPanel() const { return *m_stepPanel; }
    PinsPanel& pins() const { return *m_pins; }
    PassSession& passes() { return m_passes; }
    const PassActions& passActions() const { return m_passActions; }
    PassPanel& passPanel() const { return *m_passPanel; }
    PassStage& passStage() const { return *m_passStage; }
    Navigator& navigator() { return m_navigator; }

Q_SIGNALS:
    /// Its title, its history, its problems or whether it runs.
    void stateChanged();
    void steppingStarted();
    void hinted(const QString& hint);
    void refused(const QString& reason);

private:
    void buildCentre();
    QWidget* stackWithStage(QWidget* editing);
    void connectStepper();

    WorkerTrialReader m_trialReader;
    std::shared_ptr<Editor> m_editor;
    Origin m_origin;
    std::unique_ptr<QWidget> m_centre = std::make_unique<QWidget>();
    Banner* m_banner = nullptr;
    ExerciseStrip* m_exerciseStrip = nullptr;
    SourcePane* m_source = nullptr;
    std::unique_ptr<CanvasPane> m_canvas;
    std::unique_ptr<ModuleList> m_moduleList;
    std::unique_ptr<Inspector> m_inspector;
    std::unique_ptr<TextPanel> m_textPanel;
    std::unique_ptr<ProblemsPanel> m_problems;
    std::unique_ptr<RunPanel> m_runPanel;
    Navigator m_navigator{*m_editor, *m_canvas};
    DiskWatcher m_watcher;
    Stepper m_stepper;
    StepActions m_stepActions{*m_editor, m_stepper};
    StepOverlay m_stepOverlay{*m_canvas, m_stepper};
    std::unique_ptr<StepPanel> m_stepPanel = std::make_unique<StepPanel>(m_stepper, m_stepActions, m_editor->theme());
    std::unique_ptr<PinsPanel> m_pins;
    PassSession m_passes;
    std::unique_ptr<AssemblyPane> m_assembly;
    std::unique_ptr<BuilderPane> m_builder;
    std::unique_ptr<Overlays> m_overlays;
    PassActions m_passActions{m_passes};
    std::unique_ptr<PassPanel> m_passPanel;
    std::unique_ptr<PassStage> m_passStage = std::make_unique<PassStage>(m_passes, m_passActions, m_editor->theme());
};

} // namespace irloom
