#pragma once

#include "app/files/ModuleExporter.h"
#include "app/files/Opener.h"
#include "app/files/Saver.h"

#include <QAction>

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
    Present,
    DarkTheme,
    Run,
    Stop,
    Step,
    About,
};

/// The window's commands, each declared once. Those of the canvas belong to the canvas.
class Actions : public QObject {
    Q_OBJECT

public:
    Actions(Workspace& workspace, Opener& opener, Saver& saver, ModuleExporter& exporter, QWidget& window);

    QAction* operator[](ActionId id) const { return m_actions.at(id); }

private:
    using Condition = std::function<bool(DocumentTab&)>;

    QAction* add(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                 const std::function<void()>& run);
    /// Enabled while a document is open and `isEnabled` holds for it.
    QAction* addForTab(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                       const std::function<void(DocumentTab&)>& run, Condition isEnabled = {});
    void addFileActions(Opener& opener, Saver& saver, ModuleExporter& exporter);
    void addEditActions();
    void addInsertActions();
    void addViewActions();
    void addGoActions();
    void addTextActions();
    void addFoldAction();
    void addRunActions();
    void refresh();

    Workspace& m_workspace;
    QWidget& m_window;
    std::map<ActionId, QAction*> m_actions;
    std::map<ActionId, Condition> m_conditions;
};

} // namespace irloom
