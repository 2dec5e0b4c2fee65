#include "views/panels/ProblemsPanel.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "views/widgets/Labels.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace irloom {

namespace {

constexpr int mostShown = 300;
constexpr int scrollStep = 16;

QString fullText(const Diagnostic& problem) {
    const std::string llvmWords = problem.llvmMessage.empty() ? "" : "\nLLVM: " + problem.llvmMessage;
    return QString::fromStdString(problem.message + llvmWords + "\n[" + std::string(nameOf(problem.code)) + "]");
}

} // namespace

class ProblemsPanel::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(ProblemsPanel& panel) : QStyledItemDelegate(&panel), m_panel(panel) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Diagnostic* problem = m_panel.problemAt(index.row());
        if (!problem)
            return QStyledItemDelegate::sizeHint(option, index);
        return {0, ProblemRow(*problem, m_panel.font(), m_panel.viewport()->rect()).height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Diagnostic* problem = m_panel.problemAt(index.row());
        if (!problem)
            return QStyledItemDelegate::paint(painter, option, index);
        const Theme& theme = m_panel.m_editor.theme();
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect, option.state & QStyle::State_Selected ? theme.selection : theme.window);
        const std::optional<Control> lit = m_panel.m_lit;
        ProblemRow(*problem, m_panel.font(), option.rect)
            .paint(*painter, theme, m_panel.placeOf(*problem),
                   lit && lit->row == index.row() ? std::optional(lit->index) : std::nullopt);
    }

private:
    const ProblemsPanel& m_panel;
};

ProblemsPanel::ProblemsPanel(Editor& editor, QWidget* parent) : QListWidget(parent), m_editor(editor) {
    setObjectName("problems");
    setAccessibleName(tr("Problems"));
    setAccessibleDescription(tr("Left and Right choose a repair or a related place, and Enter takes it."));
    setStyleRole(this, StyleRole::Surface);
    setItemDelegate(new Delegate(*this));
    setMouseTracking(true);
    // Has the rows measured again when the width changes.
    setWordWrap(true);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(scrollStep);
    connect(&editor.document(), &Document::changed, this, &ProblemsPanel::refill);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::choose);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::choose);
    connect(this, &QListWidget::currentRowChanged, this, [this] { light({}); });
    refill();
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(m_editor.theme().mutedText);
    painter.drawText(viewport()->rect().adjusted(13, 10, -13, 0), Qt::TextWordWrap,
                     tr("No problems. LLVM's verifier checks the module after every edit."));
}

/// Keeps the items, and with them the scroll position and the current row.
void ProblemsPanel::refill() {
    const auto total = static_cast<int>(m_editor.document().problems().size());
    const int rows = std::min(total, mostShown + 1);
    while (count() > rows)
        delete takeItem(count() - 1);
    for (int row = 0; row < rows; ++row) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        const Diagnostic* problem = problemAt(row);
        entry->setText(problem ? QString::fromStdString(problem->message) : tr("and %1 more").arg(total - mostShown));
        entry->setToolTip(problem ? plainToolTip(fullText(*problem)) : QString());
    }
    m_pressed.reset();
    light({});
    scheduleDelayedItemsLayout();
}

const Diagnostic* ProblemsPanel::problemAt(int row) const {
    const std::vector<Diagnostic>& problems = m_editor.document().problems();
    return row >= 0 && row < mostShown && std::cmp_less(row, problems.size()) ? &problems[row] : nullptr;
}

QString ProblemsPanel::placeOf(const Diagnostic& problem) const {
    const Document& document = m_editor.document();
    QStringList parts;
    if (const llvm::Function* function = document.snapshot().find(document.snapshot().functionOf(problem.subject)))
        parts << readableName(*function);
    if (const Location location = problem.subject ? document.sourceMap().locationOf(problem.subject) : problem.location)
        parts << tr("line %1").arg(location.line);
    return parts.isEmpty() ? tr("in the module") : parts.join(", ");
}

QRect ProblemsPanel::controlRect(int row, std::size_t control) const {
    const Diagnostic* problem = problemAt(row);
    return problem ? ProblemRow(*problem, font(), visualItemRect(item(row))).controlRect(control) : QRect();
}

std::optional<ProblemsPanel::Control> ProblemsPanel::controlAt(QPoint point) const {
    const QModelIndex index = indexAt(point);
    const Diagnostic* problem = problemAt(index.row());
    const auto control = problem ? ProblemRow(*problem, font(), visualRect(index)).controlAt(point) : std::nullopt;
    return control ? std::optional(Control{index.row(), *control}) : std::nullopt;
}

void ProblemsPanel::light(std::optional<Control> control) {
    if (std::exchange(m_lit, control) != control)
        viewport()->update();
}

void ProblemsPanel::stepControl(bool forwards) {
    const Diagnostic* problem = problemAt(currentRow());
    const std::size_t controls = problem ? problem->repairs.size() + problem->related.size() : 0;
    // Stop 0 is the row itself.
    const std::size_t stop = m_lit && m_lit->row == currentRow() ? m_lit->index + 1 : 0;
    const std::size_t next = (stop + (forwards ? 1 : controls)) % (controls + 1);
    light(next == 0 ? std::nullopt : std::optional(Control{currentRow(), next - 1}));
}

void ProblemsPanel::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool takes = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        stepControl(key == Qt::Key_Right);
    else if (takes && m_lit && m_lit->row == currentRow())
        trigger(*m_lit);
    else
        QListWidget::keyPressEvent(event);
}

void ProblemsPanel::mousePressEvent(QMouseEvent* event) {
    m_pressed = event->button() == Qt::LeftButton ? controlAt(event->pos()) : std::nullopt;
    if (!m_pressed)
        QListWidget::mousePressEvent(event);
}

/// The second click must not take the repair that has just moved under the pointer.
void ProblemsPanel::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    m_pressed.reset();
}

void ProblemsPanel::mouseMoveEvent(QMouseEvent* event) {
    if (!m_pressed)
        QListWidget::mouseMoveEvent(event);
    light(controlAt(event->pos()));
    viewport()->setCursor(m_lit ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ProblemsPanel::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Control> pressed = std::exchange(m_pressed, {});
    if (!pressed)
        QListWidget::mouseReleaseEvent(event);
    else if (pressed == controlAt(event->pos()))
        trigger(*pressed);
}

void ProblemsPanel::leaveEvent(QEvent* event) {
    light({});
    QListWidget::leaveEvent(event);
}

void ProblemsPanel::trigger(Control control) {
    // A copy, since a repair replaces the document's problems.
    const Diagnostic problem = *problemAt(control.row);
    if (control.index < problem.repairs.size())
        return m_editor.repair(problem.repairs[control.index]);
    const Related& related = problem.related.at(control.index - problem.repairs.size());
    reveal(related.subject, related.location);
}

void ProblemsPanel::choose(const QListWidgetItem* item) {
    if (const Diagnostic* problem = problemAt(row(item)))
        reveal(problem->subject, problem->location);
}

void ProblemsPanel::reveal(ValueId subject, Location location) {
    if (subject)
        m_editor.selection().reveal(subject);
    else if (location)
        Q_EMIT lineChosen(location.line);
}

} // namespace irloom
