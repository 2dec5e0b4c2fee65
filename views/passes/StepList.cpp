#include "views/passes/StepList.h"

#include "codegen/common/MachinePhases.h"
#include "codegen/common/PassedName.h"
#include "views/prove/VerdictLook.h"
#include "views/theme/ApplicationStyle.h"
#include "views/widgets/Labels.h"

#include <QHeaderView>

namespace irloom {

namespace {

constexpr int passColumn = 1;
constexpr int functionColumn = 2;
constexpr int remarksColumn = 4;
constexpr int verdictColumn = 5;

QString counts(std::size_t before, std::size_t after) {
    return QString("%1 → %2").arg(before).arg(after);
}

} // namespace

StepList::StepList(PassSession& session, const Theme& theme) : m_session(session), m_theme(theme) {
    setObjectName("passSteps");
    setAccessibleName(tr("Passes that changed something"));
    setHeaderLabels({"", tr("Pass"), tr("On"), tr("Size"), tr("Remarks"), tr("Proof")});
    headerItem()->setToolTip(3, tr("Instructions before and after"));
    header()->setMinimumSectionSize(16);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setStyleSheet("QTreeView::item { padding: 1px 2px; } QHeaderView::section { padding: 1px 4px; }");
    header()->setStretchLastSection(false);
    for (const int column : {0, 3, remarksColumn, verdictColumn})
        header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    for (const int column : {passColumn, functionColumn})
        header()->setSectionResizeMode(column, QHeaderView::Stretch);
    header()->setResizeContentsPrecision(50);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (!selectedItems().isEmpty())
            m_session.goTo(m_stops[selectedIndexes().front().row()]);
    });
    connect(&session, &PassSession::stopsChanged, this, &StepList::refill);
    connect(&session, &PassSession::moved, this, &StepList::showStop);
    connect(&session, &PassSession::judged, this, &StepList::showVerdicts);
    afterThemeChange(*this, [this] { refill(); });
}

void StepList::refill() {
    const QSignalBlocker blocker(this);
    clear();
    m_stops = m_session.stops();
    QList<QTreeWidgetItem*> rows;
    for (const PassSession::Stop stop : m_stops) {
        rows << new QTreeWidgetItem(rowOf(stop));
        for (const int column : {passColumn, functionColumn})
            rows.back()->setToolTip(column, plainToolTip(rows.back()->text(column)));
        if (const PassStep* step = m_session.stepAt(stop);
            step && step->isOfCodeGenerator && phaseOf(step->pass) != MachinePhase::Other)
            rows.back()->setForeground(passColumn, m_theme.accent);
    }
    addTopLevelItems(rows);
    // A narrow panel has room for one of these.
    setColumnHidden(functionColumn, !m_session.listsAllFunctions());
    setColumnHidden(remarksColumn, m_session.listsAllFunctions() || m_session.generatesCode());
    setColumnHidden(verdictColumn, m_session.isBelowIr(1));
    search(m_searched);
    showVerdicts();
    showStop();
}

void StepList::search(const QString& words) {
    m_searched = words.trimmed();
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem* row = topLevelItem(index);
        const QString names =
            row->text(passColumn) + (isColumnHidden(functionColumn) ? "" : " " + row->text(functionColumn));
        if (const bool isOut = !names.contains(m_searched, Qt::CaseInsensitive); isOut != row->isHidden())
            row->setHidden(isOut);
    }
}

void StepList::showVerdicts() {
    for (const auto [index, stop] : llvm::drop_begin(llvm::enumerate(m_stops), m_stops.empty() ? 0 : 1)) {
        QTreeWidgetItem* row = topLevelItem(static_cast<int>(index));
        if (m_session.isBelowIr(stop)) {
            row->setText(verdictColumn, "–");
            row->setToolTip(verdictColumn, tr("The steps of the code generator cannot be proved"));
            continue;
        }
        const std::optional<ProofVerdict> verdict = m_session.verdictAt(stop);
        const PassStep* step = m_session.stepAt(stop);
        row->setText(verdictColumn, verdictLabel(verdict));
        row->setForeground(verdictColumn, verdictColour(verdict, m_theme));
        row->setToolTip(verdictColumn, plainToolTip(step && !step->reason.empty() ? QString::fromStdString(step->reason)
                                                                                  : verdictMeaning(verdict)));
    }
}

void StepList::showStop() {
    const QSignalBlocker blocker(this);
    const auto found = std::ranges::find(m_stops, m_session.stop());
    if (found == m_stops.end())
        clearSelection();
    else
        setCurrentItem(topLevelItem(static_cast<int>(found - m_stops.begin())));
}

QStringList StepList::rowOf(PassSession::Stop stop) const {
    const PassTimeline& timeline = m_session.timeline();
    const PassStep* step = m_session.stepAt(stop);
    if (!step)
        return {"", m_session.titleOf(stop), tr("the module"),
                stop == 0 ? QString::number(timeline.instructionsBefore)
                          : counts(timeline.instructionsBefore, timeline.instructionsAfter)};
    return {QString::number(stop), m_session.titleOf(stop),
            step->function.empty() ? tr("the module") : QString::fromStdString(readableFunction(step->function)),
            counts(step->instructionsBefore, step->instructionsAfter),
            step->remarks.empty() ? "" : QString::number(step->remarks.size())};
}

} // namespace irloom
