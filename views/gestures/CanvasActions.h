#pragma once

#include "views/gestures/code/CodeEntry.h"
#include "views/gestures/context/CanvasContext.h"

#include <QAction>

namespace irloom {

/// The canvas's commands. The keys of those that act on the selection work while the canvas has the focus.
class CanvasActions : public QObject {
    Q_OBJECT

public:
    enum class Command : std::uint8_t {
        AddBlock,
        Tidy,
        Rename,
        Delete,
        SelectAll,
        ChooseOperand,
        AddOperand,
        ChooseSuccessor,
        SelectEdge,
        Splice,
        MoveUp,
        MoveDown,
        MoveToBlock,
        Retype,
        TypeBelow,
        Comment,
        Cut,
        Copy,
        Paste,
        SplitBlock,
        MergeBlock,
        DuplicateBlock,
        SplitEdge,
        MakeEntry,
        Earlier,
        Later,
        ReplaceUses,
        MoveToStack,
        PromoteSlot,
        InsertPhis,
        ChangeOpcode,
        InlineCall,
        Extract,
        ParameterEarlier,
        ParameterLater,
        RemoveParameter,
        Collapse,
        CollapseAll,
        ExpandAll,
        ZoomIn,
        ZoomOut,
        ActualSize,
        Fit,
    };

    explicit CanvasActions(CanvasContext& context);

    QAction* operator[](Command command) const { return m_commands.at(command).action; }
    /// Those that change the function, in sections for a menu.
    std::vector<QList<QAction*>> editSections() const;
    /// To be called when the selection or the listing has changed.
    void updateEnabled();
    /// Opens the context menu for what is selected, which is what `hit` names.
    void showMenu(const Hit& hit, QPoint globalPos);
    void addBlockAt(QPointF scenePos);
    CodeEntry& code() { return m_code; }

Q_SIGNALS:
    /// Esc was pressed, and has cleared the selection.
    void escaped();

private:
    struct Entry {
        QAction* action = nullptr;
        std::function<bool()> isEnabled;
    };

    QAction* add(Command command, const QString& text, const QList<QKeySequence>& keys, std::function<bool()> isEnabled,
                 const std::function<void()>& run);
    void addKey(const QKeySequence& key, const std::function<void()>& run);
    /// A command that is enabled while its edit would not be refused.
    void addEdit(Command command, const QString& text, const QKeySequence& key, const std::function<Edit()>& edit);
    void addTextCommands();
    void addBlockCommands();
    void addValueCommands();
    void addRefactorings();
    void addSubmenus();
    void addSelectionCommands();
    void addLineCommands();
    void addFlowCommands();
    void addViewCommands();
    void addCollapseCommands();
    void addNavigationKeys();
    void addOperandEntries(QMenu& menu, OperandSlot slot);

    GraphScene::LinePlace currentLine() const;
    bool hasGraph() const { return !m_context.scene().blocks().empty(); }
    void deleteSelection();
    void selectAll();
    void toggleCollapsed();
    void tidy();

    CanvasContext& m_context;
    CodeEntry m_code{m_context};
    std::map<Command, Entry> m_commands;
    QList<QAction*> m_submenus;
};

} // namespace irloom
