#include "views/gestures/code/CodeEntry.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/ValueEdits.h"
#include "model/snippet/CodeText.h"
#include "views/gestures/code/LineEditor.h"
#include "views/gestures/drags/Gap.h"

#include <QClipboard>
#include <QGuiApplication>

namespace irloom {

CodeEntry::CodeEntry(CanvasContext& context)
    : m_context(context),
      m_editor(new LineEditor(
          context.theme(),
          [this](const QString& typed) { return complete(m_context.document().snapshot(), m_position, typed); },
          &context.view())) {
    connect(m_editor, &LineEditor::committed, this, [this] { commit(true); });
    connect(m_editor, &LineEditor::left, this, [this] { commit(false); });
    connect(m_editor, &LineEditor::cancelled, this, &CodeEntry::close);
    connect(&context.selection(), &Selection::functionChanged, this, &CodeEntry::close);
}

void CodeEntry::retype(InstructionId line) {
    close();
    m_replaced = line;
    m_position = {m_context.scene().line(line).block->id(), line};
    m_context.expand(m_position.block);
    open(m_context.scene().rectOf(line), QString::fromStdString(editableLine(m_context.document().snapshot(), line)));
}

void CodeEntry::typeAt(Position position) {
    close();
    BlockItem* block = m_context.scene().block(position.block);
    if (!block)
        return;
    m_replaced = {};
    m_position = position;
    m_context.expand(position.block);
    const GraphScene::LinePlace below = m_context.scene().line(position.before);
    block->setGap(below ? below.index : snapped(block->listing(), block->geometry().lineCount(), false));
    open(block->mapRectToScene(block->geometry().gapRect()), {});
}

void CodeEntry::copy() const {
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(clipboardText(m_context.document().snapshot(), m_context.selection().values())));
}

void CodeEntry::cut() {
    const Delete removal{m_context.selection().values()};
    if (!m_context.document().whyNot(removal))
        copy();
    m_context.apply(Sequence{"Cut", {removal}});
}

void CodeEntry::paste() {
    close();
    // Browsers give no-break spaces for indentation.
    insert(QGuiApplication::clipboard()->text().replace(QChar::Nbsp, ' '), {.position = positionAtSelection()},
           [this](const Prompt::Outcome& refusal) {
               if (refusal)
                   Q_EMIT m_context.refused(*refusal);
           });
}

Position CodeEntry::positionAtSelection() const {
    const GraphScene& scene = m_context.scene();
    if (scene.blocks().empty())
        return {};
    const GraphScene::LinePlace line = scene.line(m_context.selection().current().as<InstructionId>());
    const BlockItem& block = m_context.currentBlock() ? *m_context.currentBlock() : *scene.blocks().front();
    const std::vector<LineListing>& lines = block.listing().lines;
    return {block.id(), line && line.index + 1 < lines.size() ? lines[line.index + 1].id : InstructionId()};
}

void CodeEntry::insert(const QString& text, InsertCode edit, const Done& done) {
    const Document& document = m_context.document();
    auto snippet =
        prepareSnippet(document.snapshot(), m_context.selection().function(), text.toStdString(), edit.snippet.source);
    if (!snippet)
        return done(QString::fromStdString(llvm::toString(snippet.takeError())));
    edit.snippet = std::move(*snippet);
    if (!document.trialReader())
        return done(m_context.attempt(edit));
    m_trial = document.trialReader()->tryReading(
        edit.snippet.trialText, [this, edit, done, revision = document.revision()](const TrialResult& result) {
            const std::unique_ptr<TrialReader::Trial> finished = std::move(m_trial);
            if (result.fatal)
                done(QString::fromStdString(result.fatal->message));
            else if (revision != m_context.document().revision())
                done(tr("The module changed meanwhile. Try again."));
            else
                done(m_context.attempt(edit));
        });
}

void CodeEntry::open(const QRectF& sceneArea, const QString& text) {
    CanvasView& view = m_context.view();
    view.reveal(sceneArea);
    m_initialText = text;
    m_editor->openAt(view.toGlobal(sceneArea).translated(-view.mapToGlobal(QPoint())), text);
    Q_EMIT m_context.hinted(tr("Enter commits   ·   Tab completes   ·   Esc cancels"));
}

void CodeEntry::commit(bool goesOn) {
    if (m_editor->text().trimmed() == m_initialText)
        return close();
    m_editor->holdKeys();
    insert(m_editor->text(), {{.source = CodeSource::Typed}, m_position, m_replaced},
           [this, goesOn](const Prompt::Outcome& refusal) {
               if (refusal)
                   m_editor->showRefusal(*refusal);
               else if (goesOn && !m_replaced)
                   goOn();
               else
                   close();
               m_editor->releaseKeys();
           });
}

void CodeEntry::goOn() {
    const GraphScene& scene = m_context.scene();
    const GraphScene::LinePlace line = scene.line(m_context.selection().current().as<InstructionId>());
    if (!line || !line.listing().isTerminator)
        return typeAt(positionAtSelection());
    const auto isOpen = [](const BlockItem* block) { return block->listing().isOpen(); };
    for (const PortListing& port : line.block->listing().ports) {
        if (isOpen(scene.blocks()[port.target]))
            return typeAt({scene.blocks()[port.target]->id()});
    }
    const auto unfinished = std::ranges::find_if(scene.blocks(), isOpen);
    typeAt({unfinished == scene.blocks().end() ? BlockId() : (*unfinished)->id()});
}

void CodeEntry::close() {
    if (m_editor->isHidden())
        return;
    if (BlockItem* block = m_context.scene().block(m_position.block))
        block->setGap(std::nullopt);
    const bool hadFocus = m_editor->isAncestorOf(m_editor->window()->focusWidget());
    m_editor->hide();
    if (hadFocus)
        m_context.view().setFocus();
    Q_EMIT m_context.hinted({});
}

} // namespace irloom
