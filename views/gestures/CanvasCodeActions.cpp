#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/calls/InlineCall.h"
#include "model/edits/calls/ParameterEdits.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/flow/Restructuring.h"
#include "views/gestures/CanvasActions.h"
#include "views/gestures/code/CommentPrompt.h"
#include "views/gestures/context/Questions.h"
#include "views/gestures/context/Refactorings.h"

namespace irloom {

void CanvasActions::addTextCommands() {
    const Selection& selection = m_context.selection();
    const auto hasCode = [this, &selection] {
        return selection.current() && m_context.document().snapshot().functionOf(selection.current());
    };
    add(
        Command::Retype, tr("&Type This Line"), {Qt::Key_Return, Qt::Key_Enter}, [this] { return hasGraph(); },
        [this] {
            if (currentLine())
                m_code.retype(currentLine().listing().id);
            else
                m_code.typeAt(m_code.positionAtSelection());
        });
    add(
        Command::TypeBelow, tr("Type &New Lines"), {Qt::Key_I, Qt::SHIFT | Qt::Key_Return},
        [this] { return hasGraph(); }, [this] { m_code.typeAt(m_code.positionAtSelection()); });
    add(
        Command::Comment, tr("Comm&ent…"), {Qt::Key_Semicolon}, [this] { return hasGraph(); },
        [this, &selection] {
            askForComments(m_context, m_context.scene().blockAround(selection.current()) ? selection.current()
                                                                                         : selection.function());
        });
    add(Command::Cut, tr("C&ut"), {QKeySequence::Cut}, hasCode, [this] { m_code.cut(); });
    add(Command::Copy, tr("Cop&y"), {QKeySequence::Copy}, hasCode, [this] { m_code.copy(); });
    add(
        Command::Paste, tr("&Paste"), {QKeySequence::Paste}, [this] { return !m_context.document().textError(); },
        [this] { m_code.paste(); });
}

void CanvasActions::addBlockCommands() {
    const auto block = [this] { return m_context.currentBlock() ? m_context.currentBlock()->id() : BlockId(); };
    const auto index = [this] {
        return static_cast<std::size_t>(llvm::find(m_context.scene().blocks(), m_context.currentBlock()) -
                                        m_context.scene().blocks().begin());
    };
    const Selection& selection = m_context.selection();
    addEdit(Command::SplitBlock, tr("Split Block Here"), Qt::Key_K,
            [&selection] { return SplitBlock{selection.current().as<InstructionId>()}; });
    addEdit(Command::MergeBlock, tr("Merge with Next Block"), Qt::Key_J, [=] { return MergeBlock{block()}; });
    addEdit(Command::DuplicateBlock, tr("Duplicate Block"), Qt::CTRL | Qt::Key_D,
            [=] { return DuplicateBlock{block()}; });
    addEdit(Command::SplitEdge, tr("Split Edge"), Qt::SHIFT | Qt::Key_S,
            [&selection] { return SplitEdge{selection.edge().value_or(EdgeId())}; });
    addEdit(Command::MakeEntry, tr("Make Entry Block"), {}, [=] { return ReorderBlock{block(), 0}; });
    addEdit(Command::Earlier, tr("Move Block Earlier in the File"), Qt::Key_BracketLeft,
            [=] { return ReorderBlock{index() < 2 ? BlockId() : block(), index() - 1}; });
    addEdit(Command::Later, tr("Move Block Later in the File"), Qt::Key_BracketRight,
            [=] { return ReorderBlock{index() == 0 ? BlockId() : block(), index() + 1}; });
}

void CanvasActions::addValueCommands() {
    const Selection& selection = m_context.selection();
    add(
        Command::ReplaceUses, tr("Replace All Uses…"), {Qt::Key_R},
        [this, &selection] { return !m_context.document().whyNot(ReplaceUses{selection.current(), Hole()}); },
        [this, &selection] { askForReplacement(m_context, selection.current()); });
    addEdit(Command::MoveToStack, tr("Move to a Stack Slot"), {},
            [&selection] { return MoveToStack{selection.current()}; });
    addEdit(Command::PromoteSlot, tr("Turn Stack Slot into Values"), {},
            [&selection] { return PromoteSlot{selection.current().as<InstructionId>()}; });
    addEdit(Command::InsertPhis, tr("Insert Phi Where Needed"), Qt::Key_P,
            [&selection] { return InsertPhis{selection.current().as<InstructionId>()}; });
}

void CanvasActions::addRefactorings() {
    const auto line = [this] { return m_context.selection().current().as<InstructionId>(); };
    const auto parameter = [this] { return m_context.selection().current().as<ArgumentId>(); };
    add(
        Command::ChangeOpcode, tr("Change Opcode…"), {Qt::SHIFT | Qt::Key_O},
        [this, line] { return canChangeOpcode(m_context, line()); }, [this, line] { askForOpcode(m_context, line()); });
    addEdit(Command::InlineCall, tr("Inline Call"), {}, [=] { return InlineCall{line()}; });
    add(
        Command::Extract, tr("Extract Blocks into a Function…"), {},
        [this] { return !selectedBlocks(m_context).empty(); }, [this] { askToExtract(m_context); });
    addEdit(Command::ParameterEarlier, tr("Move Parameter Left"), {}, [=] { return MoveParameter{parameter(), -1}; });
    addEdit(Command::ParameterLater, tr("Move Parameter Right"), {}, [=] { return MoveParameter{parameter(), 1}; });
    addEdit(Command::RemoveParameter, tr("Remove Parameter"), {}, [=] { return RemoveParameter{parameter()}; });
}

void CanvasActions::addEdit(Command command, const QString& text, const QKeySequence& key,
                            const std::function<Edit()>& edit) {
    add(
        command, text, {key}, [this, edit] { return !m_context.document().whyNot(edit()); },
        [this, edit] { m_context.applyAndShow(edit()); });
}

} // namespace irloom
