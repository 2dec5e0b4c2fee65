#include "views/gestures/CanvasActions.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "views/gestures/CommandNeeds.h"
#include "views/gestures/Navigation.h"
#include "views/gestures/context/Questions.h"
#include "views/gestures/context/Refactorings.h"
#include "views/widgets/CommandNotes.h"

#include <QMenu>
#include <QShortcut>

namespace irloom {
namespace {

std::vector<BlockId> blocksOf(const GraphScene& scene) {
    std::vector<BlockId> blocks;
    std::ranges::transform(scene.blocks(), std::back_inserter(blocks), &BlockItem::id);
    return blocks;
}

} // namespace

CanvasActions::CanvasActions(CanvasContext& context) : m_context(context) {
    addSelectionCommands();
    addLineCommands();
    addFlowCommands();
    addTextCommands();
    addBlockCommands();
    addValueCommands();
    addRefactorings();
    addViewCommands();
    addCollapseCommands();
    addNavigationKeys();
    addSubmenus();
    for (const Command command :
         {Command::AddBlock, Command::ZoomIn, Command::ZoomOut, Command::ActualSize, Command::Fit})
        (*this)[command]->setShortcutContext(Qt::WindowShortcut);
}

QAction* CanvasActions::add(Command command, const QString& text, const QList<QKeySequence>& keys,
                            std::function<bool()> isEnabled, const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, run);
    m_context.view().addAction(action);
    m_commands[command] = {action, std::move(isEnabled)};
    return action;
}

void CanvasActions::addKey(const QKeySequence& key, const std::function<void()>& run) {
    connect(new QShortcut(key, &m_context.view(), nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            run);
}

void CanvasActions::addSelectionCommands() {
    const Selection& selection = m_context.selection();
    add(
        Command::Rename, tr("&Rename…"), {Qt::Key_F2},
        [this, &selection] { return selection.current() && (!currentLine() || currentLine().listing().hasResult); },
        [this, &selection] { askForName(m_context, selection.current()); });
    add(
        Command::Delete, tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace},
        [&selection] { return selection.current() || selection.edge(); }, [this] { deleteSelection(); });
    add(
        Command::SelectAll, tr("Select &All Blocks"), {QKeySequence::SelectAll}, [this] { return hasGraph(); },
        [this] { selectAll(); });
}

void CanvasActions::addLineCommands() {
    const auto isMovable = [this] { return currentLine() && !currentLine().listing().isTerminator; };
    const auto canNudge = [this, isMovable] {
        return isMovable() || m_context.scene().block(m_context.selection().current().as<BlockId>()) != nullptr;
    };
    add(
        Command::ChooseOperand, tr("Choose &Operand…"), {Qt::Key_O},
        [this] { return currentLine() && !operandsOf(currentLine().listing()).empty(); },
        [this] { askForAnyOperand(m_context, currentLine().listing()); });
    add(
        Command::AddOperand, tr("Add Operand or &Case"), {Qt::Key_Plus},
        [this] { return currentLine() && !m_context.document().whyNot(AddOperand{currentLine().listing().id}); },
        [this] { m_context.applyAndShow(AddOperand{currentLine().listing().id}); });
    add(Command::MoveUp, tr("Move &Up"), {Qt::ALT | Qt::Key_Up}, canNudge, [this] { nudge(m_context, Qt::UpArrow); });
    add(Command::MoveDown, tr("Move Do&wn"), {Qt::ALT | Qt::Key_Down}, canNudge,
        [this] { nudge(m_context, Qt::DownArrow); });
    add(Command::MoveToBlock, tr("&Move to Block…"), {Qt::Key_M}, isMovable,
        [this] { askWhereToMove(m_context, currentLine().listing().id); });
}

void CanvasActions::addFlowCommands() {
    const Selection& selection = m_context.selection();
    const auto hasPorts = [this] {
        return m_context.currentBlock() != nullptr && m_context.currentBlock()->geometry().portCount() > 0;
    };
    add(
        Command::AddBlock, tr("Add &Block"), {Qt::CTRL | Qt::Key_B}, [this] { return hasGraph(); },
        [this, &selection] { m_context.applyAndShow(AddBlock{selection.function()}); })
        ->setIconText(tr("+ Block"));
    add(Command::ChooseSuccessor, tr("Branch &To…"), {Qt::Key_B}, hasPorts, [this, &selection] {
        if (const std::optional<EdgeId> edge = selection.edge())
            askForSuccessor(m_context, *edge);
        else
            askForAnySuccessor(m_context, m_context.currentBlock()->listing());
    });
    add(
        Command::SelectEdge, tr("Select Next &Edge"), {Qt::Key_E},
        [this, hasPorts] { return hasPorts() && !m_context.currentBlock()->listing().isOpen(); },
        [this] { selectNextEdge(m_context); });
    add(
        Command::Splice, tr("&Splice In a Block…"), {Qt::Key_S}, [&selection] { return selection.edge().has_value(); },
        [this, &selection] { askWhatToSplice(m_context, selection.edge().value_or(EdgeId())); });
}

void CanvasActions::addViewCommands() {
    CanvasView& view = m_context.view();
    const auto drawn = [this] { return hasGraph(); };
    const auto isPlaced = [](const BlockItem* block) { return block->listing().place.has_value(); };
    add(
        Command::Tidy, tr("T&idy"), {},
        [this, isPlaced] { return std::ranges::any_of(m_context.scene().blocks(), isPlaced); }, [this] { tidy(); })
        ->setToolTip(tr("Lay out again the blocks that you moved"));
    add(Command::ZoomIn, tr("Zoom &In"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, drawn,
        [&view] { view.zoomIn(); });
    add(Command::ZoomOut, tr("Zoom &Out"), {Qt::CTRL | Qt::Key_Minus}, drawn, [&view] { view.zoomOut(); });
    add(Command::ActualSize, tr("Actual Si&ze"), {Qt::CTRL | Qt::Key_0}, drawn, [&view] { view.zoomTo(1); });
    add(Command::Fit, tr("&Fit"), {Qt::CTRL | Qt::Key_9}, drawn, [&view] { view.fit(); });
}

void CanvasActions::addCollapseCommands() {
    const auto addForAll = [this](Command command, const QString& text, QKeyCombination key, bool collapsed) {
        const auto differs = [collapsed](const BlockItem* block) {
            return block->geometry().isCollapsed() != collapsed;
        };
        add(
            command, text, {key}, [this, differs] { return std::ranges::any_of(m_context.scene().blocks(), differs); },
            [this, collapsed] { m_context.setCollapsed(blocksOf(m_context.scene()), collapsed); });
    };
    add(
        Command::Collapse, tr("Collapse or Expand Block"), {Qt::Key_C},
        [this] { return m_context.currentBlock() != nullptr; }, [this] { toggleCollapsed(); });
    addForAll(Command::CollapseAll, tr("Collapse All Blocks"), Qt::SHIFT | Qt::Key_C, true);
    addForAll(Command::ExpandAll, tr("Expand All Blocks"), Qt::SHIFT | Qt::Key_E, false);
}

/// All the selected blocks go the way of the current one.
void CanvasActions::toggleCollapsed() {
    const BlockItem& current = *m_context.currentBlock();
    std::vector<BlockId> blocks = selectedBlocks(m_context);
    blocks.push_back(current.id());
    m_context.setCollapsed(blocks, !current.geometry().isCollapsed());
}

void CanvasActions::addNavigationKeys() {
    for (const auto& [key, arrow] : {std::pair{Qt::Key_Up, Qt::UpArrow},
                                     {Qt::Key_Down, Qt::DownArrow},
                                     {Qt::Key_Left, Qt::LeftArrow},
                                     {Qt::Key_Right, Qt::RightArrow}})
        addKey(key, [this, direction = arrow] { moveSelection(m_context, direction); });
    addKey(Qt::ALT | Qt::Key_Left, [this] { nudge(m_context, Qt::LeftArrow); });
    addKey(Qt::ALT | Qt::Key_Right, [this] { nudge(m_context, Qt::RightArrow); });
    addKey(Qt::Key_Escape, [this] {
        m_context.selection().clear();
        Q_EMIT escaped();
    });
}

/// With these at its top level, the Edit menu would not fit on a laptop's screen.
void CanvasActions::addSubmenus() {
    using enum Command;
    const auto addSubmenu = [this](const QString& title, std::initializer_list<Command> commands) {
        auto* menu = new QMenu(title, &m_context.view());
        for (const Command command : commands)
            menu->addAction((*this)[command]);
        m_submenus << menu->menuAction();
    };
    addSubmenu(tr("Block"), {SplitBlock, MergeBlock, DuplicateBlock, MakeEntry, Earlier, Later});
    addSubmenu(tr("Value"), {ReplaceUses, MoveToStack, PromoteSlot, InsertPhis});
    addSubmenu(tr("Function"), {InlineCall, Extract, ParameterEarlier, ParameterLater, RemoveParameter});
}

std::vector<QList<QAction*>> CanvasActions::editSections() const {
    using enum Command;
    const CanvasActions& the = *this;
    return {{the[Cut], the[Copy], the[Paste], the[Delete], the[SelectAll]},
            {the[Retype], the[TypeBelow], the[Rename], the[Comment], the[ChangeOpcode], the[ChooseOperand],
             the[AddOperand]},
            {the[MoveUp], the[MoveDown], the[MoveToBlock]},
            {the[ChooseSuccessor], the[SelectEdge], the[Splice], the[SplitEdge]},
            m_submenus};
}

void CanvasActions::updateEnabled() {
    for (const auto& [command, entry] : m_commands) {
        entry.action->setEnabled(entry.isEnabled());
        setNeed(*entry.action, m_context.document().textError() ? tr("a text without errors") : needOf(command));
    }
}

void CanvasActions::showMenu(const Hit& hit, QPoint globalPos) {
    using enum Command;
    auto* menu = new QMenu(&m_context.view());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(&m_context.document(), &Document::changed, menu, &QMenu::close);
    const auto addSection = [&](std::initializer_list<Command> commands) {
        menu->addSeparator();
        for (const Command command : commands)
            if ((*this)[command]->isEnabled())
                menu->addAction((*this)[command]);
    };
    if (hit.part == Hit::Part::Operand)
        addOperandEntries(*menu, hit.operand());
    if (hit.part == Hit::Part::Nothing && !hit.value) {
        const QPointF point = m_context.view().toScene(globalPos);
        menu->addAction(tr("Add &Block Here"), this, [this, point] { addBlockAt(point); })->setEnabled(hasGraph());
        addSection({Paste, Comment, SelectAll, Tidy});
        addSection({CollapseAll, ExpandAll});
        addSection({ZoomIn, ZoomOut, ActualSize, Fit});
    } else {
        if (currentLine())
            addSection({Retype, TypeBelow, Rename, Comment, ChangeOpcode, ChooseOperand, AddOperand, ChooseSuccessor});
        else
            addSection({TypeBelow, Rename, Comment, ChooseSuccessor, Splice, SplitEdge, SelectEdge});
        addSection({ReplaceUses, MoveToStack, PromoteSlot, InsertPhis});
        addSection({InlineCall, Extract, ParameterEarlier, ParameterLater, RemoveParameter});
        if (currentLine())
            addSection({MoveUp, MoveDown, MoveToBlock, SplitBlock});
        else
            addSection({Collapse, MergeBlock, DuplicateBlock, MakeEntry, Earlier, Later});
        addSection({Cut, Copy, Paste, Delete});
    }
    menu->popup(globalPos);
}

void CanvasActions::addOperandEntries(QMenu& menu, OperandSlot slot) {
    menu.addAction(tr("Change T&his Operand…"), this, [this, slot] { askForOperand(m_context, slot); });
    const auto offer = [&](const QString& text, const Edit& edit) {
        if (!m_context.document().whyNot(edit))
            menu.addAction(text, this, [this, edit] { m_context.applyAndShow(edit); });
    };
    offer(tr("C&lear This Operand"), SetOperand{slot, Hole{}});
    offer(tr("Remo&ve This Operand"), RemoveOperand{slot});
}

void CanvasActions::addBlockAt(QPointF scenePos) {
    if (hasGraph())
        m_context.applyAndShow(
            AddBlock{.function = m_context.selection().function(),
                     .place = placeAt(freeRoomNear(newBlockAt(scenePos), m_context.scene()).topLeft())});
}

GraphScene::LinePlace CanvasActions::currentLine() const {
    return m_context.scene().line(m_context.selection().current().as<InstructionId>());
}

/// The selection goes on to the next line, so that the keyboard does not lose its place.
void CanvasActions::deleteSelection() {
    Selection& selection = m_context.selection();
    if (const std::optional<EdgeId> edge = selection.edge()) {
        if (m_context.apply(DeleteEdge{*edge}))
            selection.select(edge->from);
        return;
    }
    ValueId next;
    if (const GraphScene::LinePlace line = currentLine()) {
        const std::vector<LineListing>& lines = line.block->listing().lines;
        next = line.index + 1 < lines.size() ? ValueId(lines[line.index + 1].id) : ValueId();
    }
    if (m_context.apply(Delete{selection.values()}) && next)
        selection.select(next);
}

void CanvasActions::selectAll() {
    const std::vector<BlockId> blocks = blocksOf(m_context.scene());
    m_context.selection().select(std::vector<ValueId>(blocks.begin(), blocks.end()));
}

void CanvasActions::tidy() {
    PlaceBlocks release;
    for (const BlockItem* block : m_context.scene().blocks())
        if (block->listing().place)
            release.places.emplace_back(block->id(), std::nullopt);
    if (!m_context.apply(Sequence{"Tidy", {release}}))
        return;
    CanvasView& view = m_context.view();
    if (view.isLegibleWhole() || !view.visibleArea().intersects(m_context.scene().bounds()))
        view.showStart();
    m_context.reveal(m_context.selection().current());
}

} // namespace irloom
