#pragma once

#include "app/files/OpenDocument.h"
#include "app/workspace/Arrangement.h"
#include "views/canvas/CanvasPane.h"
#include "views/code/AssemblyPane.h"
#include "views/code/BuilderPane.h"
#include "views/inspector/Inspector.h"
#include "views/navigation/Navigator.h"
#include "views/overlays/Overlays.h"
#include "views/panels/ModulePanel.h"
#include "views/panels/ProblemsPanel.h"
#include "views/passes/PassPanel.h"
#include "views/passes/PassStage.h"
#include "views/run/RunPanel.h"
#include "views/source/SourcePane.h"
#include "views/step/LinkedStage.h"
#include "views/step/PinsPanel.h"
#include "views/step/StepOverlay.h"
#include "views/step/StepPanel.h"
#include "views/teach/ExerciseStrip.h"
#include "views/text/TextPanel.h"
#include "views/widgets/Banner.h"

class QStackedWidget;

namespace irloom {

namespace algorithms {
struct Algorithm;
}
class CounterexampleStage;
class Player;
class ProofSession;
class ProofStrip;

/// An open document with its panes, wired to each other. They last as long as it does, and the workspace's docks show
/// those of the current tab.
class DocumentTab : public OpenDocument {
    Q_OBJECT

public:
    DocumentTab(Origin origin, ClangOptions clang, const Theme& theme, WorkerPool& pool);
    ~DocumentTab() override;

    void startStepping(const RunJob& job, const std::string& input, Stepper::Start where);
    /// Opens the player on the function on show.
    void explain(const algorithms::Algorithm& algorithm);
    Activity activity() const;
    Material material() const;
    /// Goes back to editing from stepping, optimising or explaining.
    void endActivity();
    void focusCentre() const;
    /// Of its file: for C and C++, of the source.
    void showLine(unsigned line);
    /// Of what is in the middle of the window, as a file of that format can hold it.
    Picture picture(PictureFormat format) const;

    /// The canvas or what stands in its place, with the banner and the verdict when there are any.
    QWidget& centre() const { return *m_centre; }
    Banner& banner() const { return *m_banner; }
    ExerciseStrip& exerciseStrip() const { return *m_exerciseStrip; }
    CanvasPane& canvas() const { return *m_canvas; }
    ModulePanel& modulePanel() const { return *m_modulePanel; }
    ModuleList& moduleList() const { return m_modulePanel->list(); }
    SourcePane& sourcePane() const { return *m_sourcePane; }
    Inspector& inspector() const { return *m_inspector; }
    TextPanel& textPanel() const { return *m_textPanel; }
    TextPane& textPane() const { return m_textPanel->pane(); }
    AssemblyPane& assembly() const { return *m_assembly; }
    BuilderPane& builder() const { return *m_builder; }
    Overlays& overlays() const { return *m_overlays; }
    ProblemsPanel& problems() const { return *m_problems; }
    RunPanel& runPanel() const { return *m_runPanel; }
    const StepActions& stepActions() const { return m_stepActions; }
    StepPanel& stepPanel() const { return *m_stepPanel; }
    LinkedStage& linkedStage() const { return *m_linkedStage; }
    PinsPanel& pins() const { return *m_pins; }
    const PassActions& passActions() const { return m_passActions; }
    PassPanel& passPanel() const { return *m_passPanel; }
    PassStage& passStage() const { return *m_passStage; }
    ProofSession& proofs() const { return *m_proofs; }
    ProofStrip& proofStrip() const { return *m_proofStrip; }
    Player& player() const { return *m_player; }
    QWidget& playerPanel() const { return *m_playerPanel; }
    Navigator& navigator() { return m_navigator; }

Q_SIGNALS:
    /// Its title, its history, its problems or what it is doing.
    void stateChanged();
    void steppingStarted();
    void dockWanted(irloom::Dock which);
    void informed(const QString& news);
    /// To be opened at that line, unless it is 0.
    void fileRequested(const QString& path, unsigned line);
    void hinted(const QString& hint);
    void refused(const QString& reason);

private:
    void buildCentre();
    void stackStages();
    void connectActivities();
    void connectPlayer();
    void connectSource();
    void connectStepper();
    void connectProofs(WorkerPool& pool);
    void follow(const RunNote& note);

    std::unique_ptr<Player> m_player;
    std::unique_ptr<QWidget> m_playerPanel;
    std::unique_ptr<ProofSession> m_proofs;
    std::unique_ptr<QWidget> m_centre = std::make_unique<QWidget>();
    Banner* m_banner = nullptr;
    ProofStrip* m_proofStrip = nullptr;
    std::unique_ptr<CounterexampleStage> m_counterexample;
    QStackedWidget* m_stages = nullptr;
    bool m_isOptimising = false;
    std::unique_ptr<SourcePane> m_sourcePane = std::make_unique<SourcePane>(editor(), source(), links());
    std::unique_ptr<CanvasPane> m_canvas;
    std::unique_ptr<ModulePanel> m_modulePanel;
    std::unique_ptr<Inspector> m_inspector;
    std::unique_ptr<TextPanel> m_textPanel;
    std::unique_ptr<ProblemsPanel> m_problems;
    std::unique_ptr<RunPanel> m_runPanel;
    Navigator m_navigator{editor(), *m_canvas};
    StepActions m_stepActions{editor(), links(), stepper()};
    StepOverlay m_stepOverlay{m_canvas->view(), stepper(), StepOverlay::Side::Document};
    std::unique_ptr<LinkedStage> m_linkedStage = std::make_unique<LinkedStage>(stepper(), editor().theme());
    std::unique_ptr<StepPanel> m_stepPanel =
        std::make_unique<StepPanel>(stepper(), links(), m_stepActions, editor().theme());
    std::unique_ptr<PinsPanel> m_pins;
    std::unique_ptr<ExerciseStrip> m_exerciseStrip = std::make_unique<ExerciseStrip>(editor(), *m_pins);
    std::unique_ptr<AssemblyPane> m_assembly;
    std::unique_ptr<BuilderPane> m_builder;
    std::unique_ptr<Overlays> m_overlays;
    PassActions m_passActions{passes()};
    std::unique_ptr<PassPanel> m_passPanel;
    std::unique_ptr<PassStage> m_passStage = std::make_unique<PassStage>(passes(), m_passActions, editor().theme());
};

} // namespace irloom
