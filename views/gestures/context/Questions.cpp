#include "views/gestures/context/Questions.h"

#include "model/catalogue/Intrinsics.h"
#include "model/core/Names.h"
#include "model/document/Document.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/code/Drops.h"
#include "model/edits/flow/Dataflow.h"
#include "model/query/Choices.h"
#include "model/text/Fragments.h"
#include "views/canvas/widgets/SignatureBar.h"

#include <QCoreApplication>
#include <QTimer>

namespace irloom {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Questions)
};

Prompt::Choice editChoice(CanvasContext& context, const QString& text, const QString& detail, const Edit& edit) {
    const Theme::Syntax& syntax = context.theme().syntax;
    QColor colour = context.theme().text;
    if (text.startsWith(u'%') || text.startsWith(u'@'))
        colour = text.startsWith(u'%') ? syntax.local : syntax.global;
    return {text, detail, colour, [&context, edit] { return context.attempt(edit); }};
}

/// A choice that leads to another question, once this one has closed.
Prompt::Choice stepChoice(CanvasContext& context, const QString& text, const QString& detail,
                          const std::function<void()>& next) {
    return {text, detail, context.theme().text, [&context, next] {
                QTimer::singleShot(0, &context, next);
                return Prompt::Outcome();
            }};
}

/// One choice for each block for which the edit is allowed.
std::vector<Prompt::Choice> blockChoices(CanvasContext& context, const std::function<Edit(BlockId)>& editFor) {
    std::vector<Prompt::Choice> choices;
    for (const BlockItem* block : context.scene().blocks())
        if (const Edit edit = editFor(block->id()); !context.document().whyNot(edit))
            choices.push_back(editChoice(context, u'%' + block->listing().name,
                                         block->listing().isOpen() ? Words::tr("unfinished") : QString(), edit));
    return choices;
}

/// Scrolls to an area of the scene, and says where it then is on the screen.
QRect anchorAt(const CanvasContext& context, const QRectF& area) {
    context.view().reveal(area);
    return context.view().toGlobal(area);
}

QRect anchorAtName(const CanvasContext& context, ValueId value) {
    const QRectF area =
        context.scene().resultRect(value.as<InstructionId>()) | context.scene().headerRect(value.as<BlockId>());
    if (!area.isEmpty())
        return anchorAt(context, area);
    const SignatureBar& bar = context.signatureBar();
    return bar.rectOf(value).toAlignedRect().translated(bar.mapToGlobal(QPoint()));
}

QRect anchorAtPosition(const CanvasContext& context, Position position) {
    const QRectF beside = context.scene().rectOf(position.before ? ValueId(position.before) : ValueId(position.block));
    return context.view().toGlobal(beside & context.view().visibleArea());
}

Prompt::Outcome outcomeOf(llvm::Error error) {
    return QString::fromStdString(llvm::toString(std::move(error)));
}

/// An overloaded intrinsic is one function for each choice of types.
void askForOverloads(CanvasContext& context, const PaletteItem& item, Position position) {
    QStringList usual;
    for (const llvm::Type* type : usualOverloads(item.intrinsic, context.document().snapshot().context()))
        usual << QString::fromStdString(nameOf(*type));
    const auto take = [&context, item, position](const QString& text) {
        const std::string bytes = text.toStdString();
        std::vector<llvm::Type*> types;
        for (llvm::StringRef rest = bytes; !rest.empty(); rest.consume_front(",")) {
            if (llvm::Error error = takeType(context.document().snapshot(), rest).moveInto(types.emplace_back()))
                return outcomeOf(std::move(error));
        }
        return context.attempt(DropIntrinsic{item.intrinsic, position, types});
    };
    context.ask(
        {.title = Words::tr("Types for llvm.%1").arg(item.label), .initialText = usual.join(", "), .takeText = take},
        anchorAtPosition(context, position));
}

} // namespace

std::vector<OperandText> operandsOf(const LineListing& line) {
    std::vector<OperandText> operands;
    for (const Row& row : line.rows) {
        for (const SlotRange& operand : row.operands) {
            const QString text = row.text.mid(operand.range.start, operand.range.length);
            operands.push_back({{line.id, operand.index}, text.trimmed(), text.startsWith(holeText[0])});
        }
    }
    return operands;
}

void askForOperand(CanvasContext& context, OperandSlot slot) {
    const Snapshot& snapshot = context.document().snapshot();
    Prompt::Question question{.title = Words::tr("Operand of type %1").arg(typeOf(snapshot, slot)),
                              .placeholder = Words::tr("A constant, or a value's name")};
    for (const Choice& choice : choicesFor(snapshot, slot))
        question.choices.push_back(editChoice(context, choice.name, choice.type, SetOperand{slot, choice.value}));
    question.takeText = [&context, slot](const QString& text) -> Prompt::Outcome {
        llvm::Expected<Operand> operand = parseOperand(context.document().snapshot(), slot, text);
        if (!operand)
            return outcomeOf(operand.takeError());
        return context.attempt(SetOperand{slot, *operand});
    };
    const QRectF area = context.scene().operandRect(slot);
    context.ask(std::move(question),
                anchorAt(context, area.isEmpty() ? context.scene().rectOf(slot.instruction) : area));
}

void askForAnyOperand(CanvasContext& context, const LineListing& line) {
    const std::vector<OperandText> operands = operandsOf(line);
    const auto hole = std::ranges::find_if(operands, &OperandText::isHole);
    if (hole != operands.end() || operands.size() == 1) {
        askForOperand(context, hole != operands.end() ? hole->slot : operands.front().slot);
        return;
    }
    Prompt::Question question{.title = Words::tr("Which operand?"), .placeholder = Words::tr("Filter")};
    for (const OperandText& operand : operands)
        question.choices.push_back(stepChoice(context, operand.text,
                                              Words::tr("operand %1").arg(operand.slot.index + 1),
                                              [&context, slot = operand.slot] { askForOperand(context, slot); }));
    context.ask(std::move(question), anchorAt(context, context.scene().rectOf(line.id)));
}

void askForSuccessor(CanvasContext& context, EdgeId edge) {
    Prompt::Question question{.title = Words::tr("Branch to"), .placeholder = Words::tr("A block's name")};
    question.choices = blockChoices(context, [&](BlockId target) { return SetSuccessor{edge, target}; });
    question.choices.insert(question.choices.begin(),
                            editChoice(context, Words::tr("New block"), {}, SetSuccessor{edge}));
    context.ask(std::move(question), anchorAt(context, context.scene().portRect(edge)));
}

void askForAnySuccessor(CanvasContext& context, const BlockListing& block) {
    if (block.ports.size() <= 1) {
        askForSuccessor(context, {block.id, 0});
        return;
    }
    Prompt::Question question{.title = Words::tr("Which edge?"), .placeholder = Words::tr("Filter")};
    for (unsigned port = 0; port < block.ports.size(); ++port) {
        const EdgeId edge{block.id, port};
        const QString& label = block.ports[port].label;
        question.choices.push_back(stepChoice(context, label.isEmpty() ? QString::number(port + 1) : label,
                                              Words::tr("to %1").arg(context.scene().targetOf(edge)->listing().name),
                                              [&context, edge] { askForSuccessor(context, edge); }));
    }
    context.ask(std::move(question), anchorAt(context, context.scene().portRect({block.id, 0})));
}

void askForName(CanvasContext& context, ValueId value) {
    const QString name = context.nameOf(value);
    const auto rename = [&context, value, name](const QString& text) {
        return text == name.mid(1) ? Prompt::Outcome() : context.attempt(Rename{value, text.toStdString()});
    };
    context.ask({.title = Words::tr("Rename %1").arg(name), .initialText = name.mid(1), .takeText = rename},
                anchorAtName(context, value));
}

void askWhereToMove(CanvasContext& context, InstructionId line) {
    context.ask({.title = Words::tr("Move %1 to the end of").arg(context.nameOf(line)),
                 .placeholder = Words::tr("A block's name"),
                 .choices = blockChoices(context, [&](BlockId block) { return MoveInstruction{line, {block}}; })},
                anchorAt(context, context.scene().rectOf(line)));
}

void askWhatToSplice(CanvasContext& context, EdgeId edge) {
    auto choices = blockChoices(context, [&](BlockId block) { return SpliceBlock{edge, block}; });
    if (choices.empty()) {
        Q_EMIT context.refused(Words::tr("No block is free to be spliced in. Add one first."));
        return;
    }
    context.ask({.title = Words::tr("Lead the edge through"),
                 .placeholder = Words::tr("A block's name"),
                 .choices = std::move(choices)},
                anchorAt(context, context.scene().portRect(edge)));
}

void askForReplacement(CanvasContext& context, ValueId value) {
    const Snapshot& snapshot = context.document().snapshot();
    Prompt::Question question{.title = Words::tr("Wherever %1 is used, use").arg(context.nameOf(value)),
                              .placeholder = Words::tr("A constant, or a value's name")};
    for (const Choice& choice : replacementsFor(snapshot, value))
        question.choices.push_back(editChoice(context, choice.name, choice.type, ReplaceUses{value, choice.value}));
    question.takeText = [&context, value](const QString& text) {
        llvm::Expected<Operand> operand = parseReplacement(context.document().snapshot(), value, text);
        return operand ? context.attempt(ReplaceUses{value, *operand}) : outcomeOf(operand.takeError());
    };
    context.ask(std::move(question), anchorAtName(context, value));
}

void askForCast(CanvasContext& context, OperandSlot slot, ValueId value) {
    const Snapshot& snapshot = context.document().snapshot();
    Prompt::Question question{
        .title = Words::tr("Convert %1 to %2 with").arg(context.nameOf(value), typeOf(snapshot, slot))};
    for (const Opcode cast : castsFor(snapshot, slot, value))
        question.choices.push_back(
            editChoice(context, paletteItem(cast).label, paletteItem(cast).help, WireThroughCast{slot, value, cast}));
    context.ask(std::move(question), anchorAt(context, context.scene().operandRect(slot)));
}

void insertFromPalette(CanvasContext& context, const PaletteItem& item, Position position) {
    if (item.intrinsic != 0 && llvm::Intrinsic::isOverloaded(item.intrinsic))
        return askForOverloads(context, item, position);
    if (!item.needsCallee()) {
        context.applyAndShow(dropOf(item, position));
        return;
    }
    Prompt::Question question{.title = Words::tr("Call"), .placeholder = Words::tr("A function's name")};
    for (const Choice& callee : callees(context.document().snapshot()))
        question.choices.push_back(
            editChoice(context, callee.name, callee.type, DropInstruction{item, position, callee.value}));
    question.choices.push_back(editChoice(context, Words::tr("Choose later"), {}, DropInstruction{item, position}));
    context.ask(std::move(question), anchorAtPosition(context, position));
}

} // namespace irloom
