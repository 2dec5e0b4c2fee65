#pragma once

#include "app/workspace/Workspace.h"

#include <QAction>

class QMenuBar;

namespace irloom {

enum class ActionId : std::uint8_t {
    New,
    Open,
    Save,
    SaveAs,
    Export,
    ExportPicture,
    CopyPicture,
    Close,
    Quit,
    Undo,
    Redo,
    ChangeSignature,
    AddFunction,
    DeclareFunction,
    AddString,
    FindInstruction,
    Search,
    GoToDefinition,
    ShowUses,
    Back,
    Forward,
    Find,
    FindNext,
    FindPrevious,
    SwitchPane,
    SwitchGraph,
    Fold,
    NextTab,
    PreviousTab,
    ResetDocks,
    Inspect,
    Present,
    DarkTheme,
    Run,
    Stop,
    Step,
    LinkFile,
    ProveAgainstSaved,
    ProveAgainstMark,
    ProveAgainstFunction,
    ProveAgainstFile,
    StepCounterexample,
    PinCounterexample,
    StopProving,
    AlgorithmNext,
    AlgorithmBack,
    AdoptAlgorithm,
    ExportSlides,
    CloseAlgorithm,
    ShowTask,
    MakeExercise,
    SaveStudentCopy,
    GradeSubmissions,
    TestPrograms,
    Manual,
    Keys,
    About,
};

/// In the order of the menu bar.
enum class MenuId : std::uint8_t { File, Edit, Insert, View, Go, Run, Optimise, Prove, Algorithms, Learn, Help };

/// Where each feature registers its commands and their places in the menus. It keeps both in step with the current
/// document.
class Actions : public QObject {
    Q_OBJECT

public:
    using Condition = std::function<bool(DocumentTab&)>;
    using List = QList<QAction*>;

    Actions(Workspace& workspace, QMenuBar& bar);

    Workspace& workspace() const { return m_workspace; }
    QAction* operator[](ActionId id) const { return m_actions.at(id); }
    List list(std::initializer_list<ActionId> ids) const;
    /// The current canvas's own commands. None while no document is open.
    List ofCanvas(std::initializer_list<CanvasActions::Command> commands) const;
    QMenu& menu(MenuId id) const { return *m_menus.at(id); }

    QAction* add(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                 const std::function<void()>& run);
    /// Enabled as by `enableFor`.
    QAction* addForTab(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                       const std::function<void(DocumentTab&)>& run, Condition isEnabled = {});
    /// It is enabled while a document is open and `isEnabled` holds for it.
    void enableFor(ActionId id, Condition isEnabled) { m_conditions[id] = std::move(isEnabled); }

    /// Sections follow each other as they are placed.
    void place(MenuId menu, const List& section);
    /// These are asked for whenever the current tab is another, or none.
    void place(MenuId menu, std::function<std::vector<List>(DocumentTab*)> sections);
    /// To be called once all features have registered.
    void fillMenus();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    std::map<ActionId, QAction*> m_actions;
    std::map<ActionId, Condition> m_conditions;
    std::map<MenuId, QMenu*> m_menus;
    std::vector<std::pair<MenuId, std::function<std::vector<List>(DocumentTab*)>>> m_sections;
};

/// For a menu or a tool bar.
template <class Holder>
void addSections(Holder& holder, const std::vector<Actions::List>& sections) {
    for (const Actions::List& section : sections) {
        if (!holder.actions().isEmpty() && !section.isEmpty())
            holder.addSeparator();
        holder.addActions(section);
    }
}

/// Conditions.
bool isEditable(DocumentTab& tab);
bool showsFunction(DocumentTab& tab);

} // namespace irloom
