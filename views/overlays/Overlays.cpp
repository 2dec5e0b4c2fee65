#include "views/overlays/Overlays.h"

#include "views/widgets/CommandNotes.h"

namespace irloom {

Overlays::Overlays(Editor& editor, CanvasPane& canvas, WorkerPool& pool)
    : m_editor(editor), m_canvas(canvas), m_analyst(editor, pool), m_menu(tr("&Overlays")) {
    m_menu.setToolTipsVisible(true);
    m_menu.setAccessibleName(tr("Overlays"));
    m_menu.menuAction()->setToolTip(tr("Draw analyses over the graph"));
    m_menu.menuAction()->setIconText(tr("Overlays ▾"));
    for (const auto [index, kind] : llvm::enumerate(overlayKinds()))
        addKind(kind, index < 9 ? QKeySequence(Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index)) : QKeySequence());
    m_menu.addSeparator();
    m_hide = addAction("hideOverlays", tr("&Hide Overlays"),
                       tr("Keep the chosen overlays out of sight, or reveal them"), Qt::CTRL | Qt::Key_H);
    m_hide->setIconText(tr("Hide"));
    m_hide->setCheckable(true);
    m_removeAll = addAction("noOverlays", tr("&No Overlays"), tr("Turn every overlay off"), Qt::ALT | Qt::Key_0);
    m_removeAll->setEnabled(false);
    setNeed(*m_removeAll, tr("an overlay that is on"));
    connect(m_hide, &QAction::toggled, this, &Overlays::showChoice);
    connect(m_removeAll, &QAction::triggered, this, &Overlays::removeAll);
    connect(&m_analyst, &Analyst::found, &canvas, &CanvasPane::redecorate);
    canvas.setDecorator(
        [this](const FunctionListing& listing) { return withAddition(decorateCanvas(listing), listing); });
}

Overlays::~Overlays() {
    m_canvas.setDecorator({});
}

QAction* Overlays::addAction(const QString& name, const QString& text, const QString& tip, const QKeySequence& key) {
    QAction* action = m_menu.addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setToolTip(tip);
    return action;
}

void Overlays::addKind(const OverlayKind& kind, const QKeySequence& key) {
    QAction* action = addAction(kind.name, OverlayKind::translated(kind.title), OverlayKind::translated(kind.tip), key);
    action->setCheckable(true);
    setGist(*action, tr("draws the result on the graph"));
    m_kindActions << action;
    connect(action, &QAction::toggled, this, [this, &kind](bool isOn) {
        if (isOn)
            m_chosen.insert(&kind);
        else
            m_chosen.erase(&kind);
        showChoice();
    });
}

void Overlays::removeAll() {
    for (QAction* action : m_kindActions)
        action->setChecked(false);
}

void Overlays::showChoice() {
    m_removeAll->setEnabled(!m_chosen.empty());
    m_menu.menuAction()->setIconText(m_chosen.empty() ? tr("Overlays ▾") : tr("Overlays: %1 ▾").arg(m_chosen.size()));
    m_canvas.showGraph(GraphKind::ControlFlow);
    m_canvas.redecorate();
    Q_EMIT choiceChanged();
}

Decoration Overlays::decorateCanvas(const FunctionListing& listing) {
    const Findings& findings = m_analyst.findingsOf(listing.id, listing.blocks.empty() ? Wanted() : wantedBy(shown()));
    if (m_hide->isChecked() && !m_chosen.empty())
        return {.legend = {{tr("Overlays are hidden"), m_editor.theme().text,
                            tr("%1 reveals them").arg(m_hide->shortcut().toString(QKeySequence::NativeText))}}};
    return decorate(shown(), m_editor.snapshot(), listing, findings, m_editor.theme());
}

GraphPlate::Contents Overlays::plateContents() const {
    const FunctionListing listing =
        listFunction(m_editor.snapshot(), m_editor.selection().function(), m_canvas.detail());
    const Findings late{.excuse = tr("the analysis had not finished")};
    const Findings& findings = m_analyst.latest().isStale ? late : m_analyst.latest();
    std::vector<BlockId> collapsed;
    for (const BlockItem* block : m_canvas.scene().blocks()) {
        if (block->geometry().isCollapsed())
            collapsed.push_back(block->id());
    }
    return {listing,
            withAddition(decorate(shown(), m_editor.snapshot(), listing, findings, m_editor.theme()), listing),
            m_editor.selection().current(),
            collapsed,
            {&m_canvas.problemMarks()}};
}

Decoration Overlays::withAddition(Decoration decoration, const FunctionListing& listing) const {
    if (m_addition)
        m_addition(decoration, listing);
    return decoration;
}

} // namespace irloom
