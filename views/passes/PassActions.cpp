#include "views/passes/PassActions.h"

#include "views/widgets/CommandNotes.h"
#include "views/widgets/Labels.h"

#include <QActionGroup>

namespace irloom {

PassActions::PassActions(PassSession& session) : m_session(session), m_views(new QActionGroup(this)) {
    addLevels();
    addViews();
    addNeeds();
    m_choosePass->setIconText(tr("Passes…"));
    m_loadPlugin->setIconText(tr("Plugin…"));
    m_unloadPlugins->setIconText(tr("Unload"));
    m_typeOptions->setIconText(tr("Options…"));
    m_previous->setIconText("‹");
    m_next->setIconText("›");
    m_adopt->setIconText(tr("Adopt"));
    m_leave->setIconText(tr("Close"));
    m_borrowTarget->setCheckable(true);
    m_goOn->setCheckable(true);
    m_listAll->setCheckable(true);
    connect(m_borrowTarget, &QAction::toggled, &session, &PassSession::setBorrowsHostTarget);
    connect(m_listAll, &QAction::toggled, &session, &PassSession::setListsAllFunctions);
    connect(m_previous, &QAction::triggered, this, [&session] { session.moveBy(-1); });
    connect(m_next, &QAction::triggered, this, [&session] { session.moveBy(1); });
    connect(m_adopt, &QAction::triggered, &session, &PassSession::adopt);
    connect(m_leave, &QAction::triggered, this, [&session] { session.goTo(std::nullopt); });
    connect(m_unloadPlugins, &QAction::triggered, &session.addOns(), &PassAddOns::unloadAll);
    connect(&session.addOns(), &PassAddOns::changed, this, &PassActions::refresh);
    connect(&session, &PassSession::moved, this, &PassActions::refresh);
    connect(&session, &PassSession::resultChanged, this, &PassActions::refresh);
    refresh();
}

QAction* PassActions::add(const QString& name, const QString& text, const QString& tip, const QKeySequence& keys) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setToolTip(withKeys(tip, keys));
    return action;
}

void PassActions::addLevels() {
    for (const auto& [level, text] : {std::pair{"O0", tr("O&0: Only What Must Run")},
                                      {"O1", tr("O&1: Quick Optimisation")},
                                      {"O2", tr("O&2: The Usual Optimisation")},
                                      {"O3", tr("O&3: Speed before Size")},
                                      {"Os", tr("O&s: Small Code")}}) {
        m_levels << add(level, text, tr("Show what the passes of -%1 do").arg(level),
                        level == std::string_view("O2") ? QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_O)
                                                        : QKeySequence());
        connect(m_levels.back(), &QAction::triggered, this, [this, pipeline = level] { m_session.run(pipeline); });
    }
}

void PassActions::addViews() {
    const auto addView = [this](const QString& name, const QString& text, const QString& brief, const QString& tip) {
        QAction* view = m_views->addAction(add(name, text, tip));
        view->setIconText(brief);
        view->setCheckable(true);
    };
    addView("showChanges", tr("Changes in One &Graph"), tr("Graph"), tr("Mark the changes in one graph"));
    addView("showBothGraphs", tr("Graphs Si&de by Side"), tr("Side by side"), tr("Show the graphs before and after"));
    addView("showTextDiff", tr("Te&xt Side by Side"), tr("Text"), tr("Show the text before and after"));
    m_views->actions().front()->setChecked(true);
}

void PassActions::addNeeds() {
    for (QAction* action : m_views->actions() + QList{m_leave})
        setNeed(*action, tr("a pipeline or a comparison on show"));
    for (QAction* action : {m_previous, m_next})
        setNeed(*action, tr("a pipeline with steps left that way"));
    setNeed(*m_adopt, tr("a step of IR passes on show"));
    setNeed(*m_compare, tr("IR passes that have changed something"));
    setNeed(*m_unloadPlugins, tr("a plugin that is loaded"));
}

std::vector<QList<QAction*>> PassActions::sections() const {
    return {m_levels,
            {m_choosePass, m_typePipeline, m_comparePipelines},
            {m_generate, m_goOn},
            {m_loadPlugin, m_unloadPlugins, m_typeOptions, m_borrowTarget},
            {m_previous, m_next, m_listAll},
            m_views->actions(),
            {m_compare, m_adopt, m_leave}};
}

void PassActions::refresh() {
    const std::optional<PassSession::Stop> stop = m_session.stop();
    const std::size_t steps = m_session.timeline().steps.size();
    const bool isComparing = m_session.sides().has_value();
    m_previous->setEnabled(stop > 0U);
    m_next->setEnabled(steps > 0 && (stop <= steps || isComparing));
    m_adopt->setEnabled(stop > 0U && !m_session.isRunning() && !isComparing && !m_session.isBelowIr(*stop));
    m_leave->setEnabled(stop.has_value());
    m_views->setEnabled(stop.has_value());
    m_compare->setEnabled(steps > 0 && !isComparing && !m_session.generatesCode());
    m_unloadPlugins->setEnabled(!m_session.addOns().extras().plugins.empty());
}

} // namespace irloom
