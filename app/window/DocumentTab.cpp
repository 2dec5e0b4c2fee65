#include "app/window/DocumentTab.h"

#include <QFileInfo>

namespace irloom {

DocumentTab::DocumentTab(std::unique_ptr<Editor> editor, Origin origin, WorkerPool& pool)
    : m_trialReader(pool), m_editor(std::move(editor)), m_origin(std::move(origin)),
      m_canvas(std::make_unique<CanvasPane>(document(), m_editor->selection(), m_editor->theme())),
      m_moduleList(std::make_unique<ModuleList>(*m_editor)), m_inspector(std::make_unique<Inspector>(*m_editor)),
      m_textPanel(std::make_unique<TextPanel>(*m_editor)), m_problems(std::make_unique<ProblemsPanel>(*m_editor)),
      m_runPanel(std::make_unique<RunPanel>(document(), pool, m_editor->theme())) {
    document().setTrialReader(&m_trialReader);
    Selection& selection = m_editor->selection();
    connect(&moduleList(), &ModuleList::dragStarted, &canvas(), qOverload<ValueId>(&CanvasPane::beginDrag));
    connect(&moduleList(), &ModuleList::dragMoved, &canvas(), &CanvasPane::dragTo);
    connect(&moduleList(), &ModuleList::dropped, &canvas(), &CanvasPane::drop);
    connect(&problems(), &ProblemsPanel::lineChosen, &textPane(), &TextPane::goToLine);
    connect(&selection, &Selection::functionChanged, &runPanel(), &RunPanel::setFunction);
    connect(&runPanel(), &RunPanel::stoppedAt, &selection, &Selection::reveal);
    connect(&canvas(), &CanvasPane::nameChosen, &m_navigator, &Navigator::jumpTo);
    connect(&textPane(), &TextPane::nameClicked, &m_navigator, &Navigator::jumpTo);
    runPanel().setFunction(selection.function());

    connect(&document(), &Document::savedStateChanged, this, &DocumentTab::stateChanged);
    connect(&runPanel(), &RunPanel::runningChanged, this, &DocumentTab::stateChanged);
    connect(&m_navigator, &Navigator::historyChanged, this, &DocumentTab::stateChanged);
    connect(&canvas(), &CanvasPane::hinted, this, &DocumentTab::hinted);
    connect(&canvas(), &CanvasPane::refused, this, &DocumentTab::refused);
    connect(m_editor.get(), &Editor::refused, this, &DocumentTab::refused);
}

QString DocumentTab::title() const {
    return m_origin.source.isEmpty() ? tr("Untitled") : QFileInfo(m_origin.source).fileName();
}

void DocumentTab::markSavedAs(const QString& path) {
    m_origin = {path, path};
    document().markSaved();
}

} // namespace irloom
