#include "views/gestures/context/Refactorings.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/Predicates.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/FormEdits.h"
#include "model/edits/calls/ExtractBlocks.h"

namespace irloom {

bool canChangeOpcode(const CanvasContext& context, InstructionId line) {
    const Snapshot& snapshot = context.document().snapshot();
    return llvm::isa_and_present<llvm::CmpInst>(snapshot.find(line)) || !otherOpcodesFor(snapshot, line).empty();
}

QRectF changeableOpcodeRect(const CanvasContext& context, InstructionId line) {
    const GraphScene::LinePlace place = context.scene().line(line);
    if (!place || !canChangeOpcode(context, line))
        return {};
    const Row& code = place.listing().rows[place.listing().firstCodeRow];
    const auto opcode = std::ranges::find(code.spans, TokenKind::Keyword, &Span::kind);
    QRectF rect;
    place.block->geometry().visitRows(place.index, [&](const Row& row, QPointF origin) {
        if (&row == &code && opcode != code.spans.end())
            rect = place.block->mapRectToScene(context.scene().code().rectOf(row, opcode->range, origin));
    });
    return rect;
}

void askForOpcode(CanvasContext& context, InstructionId line) {
    const Snapshot& snapshot = context.document().snapshot();
    Prompt::Question question{.title = CanvasContext::tr("Compute %1 with").arg(context.nameOf(line)),
                              .placeholder = CanvasContext::tr("Filter")};
    const auto offer = [&](std::string_view name, std::string_view help, const Edit& edit) {
        question.choices.push_back({QString::fromStdString(std::string(name)),
                                    QString::fromStdString(std::string(help)), context.theme().text,
                                    [&context, edit] { return context.attempt(edit); }});
    };
    for (const Opcode opcode : otherOpcodesFor(snapshot, line))
        offer(infoOf(opcode).name(), infoOf(opcode).help, ChangeOpcode{line, opcode});
    if (const auto* comparison = llvm::dyn_cast_or_null<llvm::CmpInst>(snapshot.find(line))) {
        Form form = formOf(*comparison);
        for (const auto& [predicate, help] : predicatesOf(form.opcode)) {
            form.predicate = predicate;
            if (predicate != comparison->getPredicate())
                offer(llvm::CmpInst::getPredicateName(predicate), help, SetForm{line, form});
        }
    }
    context.reveal(line);
    context.ask(std::move(question), context.view().toGlobal(changeableOpcodeRect(context, line)));
}

std::vector<BlockId> selectedBlocks(const CanvasContext& context) {
    std::vector<BlockId> blocks;
    for (const ValueId value : context.selection().values())
        if (const BlockItem* block = context.scene().blockAround(value))
            blocks.push_back(block->id());
    llvm::sort(blocks);
    blocks.erase(llvm::unique(blocks), blocks.end());
    return blocks;
}

void askToExtract(CanvasContext& context) {
    const std::vector<BlockId> blocks = selectedBlocks(context);
    const auto extract = [&context, blocks](const QString& name) {
        return context.attempt(ExtractBlocks{blocks, bareName(name.toStdString())});
    };
    const std::string name = freeGlobalName(context.document().snapshot().module(), "extracted");
    context.ask({.title = CanvasContext::tr("Move %1 to a function called")
                              .arg(QString::fromStdString(counted(blocks.size(), "block"))),
                 .initialText = QString::fromStdString(name),
                 .takeText = extract},
                context.view().toGlobal(context.scene().headerRect(blocks.front())));
}

} // namespace irloom
