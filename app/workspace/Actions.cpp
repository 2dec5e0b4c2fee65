#include "app/workspace/Actions.h"

#include "views/widgets/CommandNotes.h"
#include "views/widgets/Labels.h"

#include <QKeyEvent>
#include <QMenuBar>

namespace irloom {

namespace {

/// Of a command that is disabled although a document is open.
QString needIn(DocumentTab& tab, ActionId id) {
    using enum ActionId;
    switch (id) {
    case Undo:
        return Actions::tr("an edit to take back");
    case Redo:
        return Actions::tr("an edit that was undone");
    case Back:
    case Forward:
        return Actions::tr("a place that you have left");
    case NextTab:
    case PreviousTab:
        return Actions::tr("a second document");
    case Stop:
        return Actions::tr("a run that is going on");
    case ProveAgainstSaved:
        return Actions::tr("a saved file, and a function on show");
    case StepCounterexample:
    case PinCounterexample:
        return Actions::tr("a counterexample that can be run");
    case StopProving:
        return Actions::tr("a proof on show");
    case AlgorithmNext:
    case AlgorithmBack:
    case ExportSlides:
    case CloseAlgorithm:
        return Actions::tr("an algorithm that is playing");
    case AdoptAlgorithm:
        return Actions::tr("an algorithm that changes the function");
    case ShowTask:
    case SaveStudentCopy:
        return Actions::tr("an exercise");
    default:
        return isEditable(tab) ? Actions::tr("a function on show") : Actions::tr("a text without errors");
    }
}

} // namespace

bool isEditable(DocumentTab& tab) {
    return !tab.document().textError();
}

bool showsFunction(DocumentTab& tab) {
    return isEditable(tab) && tab.editor().selection().function();
}

Actions::Actions(Workspace& workspace, QMenuBar& bar) : m_workspace(workspace) {
    for (const auto& [id, title] : {std::pair{MenuId::File, tr("&File")},
                                    {MenuId::Edit, tr("&Edit")},
                                    {MenuId::Insert, tr("&Insert")},
                                    {MenuId::View, tr("&View")},
                                    {MenuId::Go, tr("&Go")},
                                    {MenuId::Run, tr("&Run")},
                                    {MenuId::Optimise, tr("&Optimise")},
                                    {MenuId::Prove, tr("&Prove")},
                                    {MenuId::Algorithms, tr("&Algorithms")},
                                    {MenuId::Learn, tr("&Learn")},
                                    {MenuId::Help, tr("&Help")}})
        m_menus[id] = bar.addMenu(title);
    bar.installEventFilter(this);
    connect(&workspace, &Workspace::currentChanged, this, &Actions::fillMenus);
    connect(&workspace, &Workspace::stateChanged, this, &Actions::refresh);
}

Actions::List Actions::list(std::initializer_list<ActionId> ids) const {
    List actions;
    for (const ActionId id : ids)
        actions << m_actions.at(id);
    return actions;
}

Actions::List Actions::ofCanvas(std::initializer_list<CanvasActions::Command> commands) const {
    List actions;
    if (const DocumentTab* tab = m_workspace.current()) {
        for (const CanvasActions::Command command : commands)
            actions << tab->canvas().commands()[command];
    }
    return actions;
}

QAction* Actions::add(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                      const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setToolTip(withKeys(tip, keys.value(0)));
    connect(action, &QAction::triggered, this, run);
    return m_actions[id] = action;
}

QAction* Actions::addForTab(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                            const std::function<void(DocumentTab&)>& run, Condition isEnabled) {
    enableFor(id, std::move(isEnabled));
    return add(id, text, tip, keys, [this, run] { run(*m_workspace.current()); });
}

void Actions::place(MenuId menu, const List& section) {
    place(menu, [section](DocumentTab*) { return std::vector<List>{section}; });
}

void Actions::place(MenuId menu, std::function<std::vector<List>(DocumentTab*)> sections) {
    m_sections.emplace_back(menu, std::move(sections));
}

void Actions::fillMenus() {
    for (const auto& [id, menu] : m_menus)
        menu->clear();
    for (const auto& [id, sections] : m_sections)
        addSections(menu(id), sections(m_workspace.current()));
    for (const auto& [id, menu] : m_menus) {
        menu->setEnabled(!menu->isEmpty());
        for (QMenu* each : menu->findChildren<QMenu*>() + QList{menu})
            each->installEventFilter(this);
    }
    refresh();
}

/// In a menu, a letter chooses an entry. Qt would give it to the canvas command that has that letter for its key.
bool Actions::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->modifiers() != Qt::NoModifier)
        return false;
    event->accept();
    return true;
}

void Actions::refresh() {
    DocumentTab* tab = m_workspace.current();
    for (const auto& [id, isEnabled] : m_conditions) {
        m_actions[id]->setEnabled(tab && (!isEnabled || isEnabled(*tab)));
        setNeed(*m_actions[id], tab ? needIn(*tab, id) : tr("an open document"));
    }
}

} // namespace irloom
