#include "views/panels/ProblemsPanel.h"

#include "model/core/Names.h"
#include "views/widgets/Labels.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace irloom {

namespace {

constexpr std::size_t mostShown = 300;
constexpr int placeRole = Qt::UserRole;
constexpr int severityRole = Qt::UserRole + 1;

/// A sign for the severity, the message, and under it the place.
class ProblemDelegate : public QStyledItemDelegate {
public:
    ProblemDelegate(const Theme& theme, QObject* parent) : QStyledItemDelegate(parent), m_theme(theme) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {0, (2 * option.fontMetrics.height()) + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect, option.state & QStyle::State_Selected ? m_theme.selection : m_theme.window);
        const bool isError = index.data(severityRole).value<Severity>() == Severity::Error;
        const QRect first(option.rect.left() + 34, option.rect.top() + 6, option.rect.width() - 44,
                          option.fontMetrics.height());
        painter->setPen(isError ? m_theme.error : m_theme.warning);
        painter->drawText(first.adjusted(-21, 0, 0, 0), Qt::AlignLeft, isError ? "●" : "▲");
        painter->setPen(m_theme.text);
        painter->drawText(first, Qt::AlignLeft,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, first.width()));
        painter->setPen(m_theme.mutedText);
        painter->drawText(first.translated(0, first.height() + 2), Qt::AlignLeft, index.data(placeRole).toString());
    }

private:
    const Theme& m_theme;
};

} // namespace

ProblemsPanel::ProblemsPanel(Editor& editor, QWidget* parent) : QListWidget(parent), m_editor(editor) {
    setObjectName("problems");
    setAccessibleName(tr("Problems"));
    setStyleRole(this, StyleRole::Surface);
    setItemDelegate(new ProblemDelegate(editor.theme(), this));
    setUniformItemSizes(true);
    connect(&editor.document(), &Document::changed, this, &ProblemsPanel::refill);
    connect(&editor, &Editor::textSettled, this, &ProblemsPanel::refill);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::choose);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::choose);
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

void ProblemsPanel::refill() {
    clear();
    const std::vector<Diagnostic>& problems = m_editor.document().problems();
    for (const Diagnostic& problem : llvm::ArrayRef(problems).take_front(mostShown)) {
        auto* item = new QListWidgetItem(QString::fromStdString(problem.message), this);
        item->setData(placeRole, placeOf(problem));
        item->setData(severityRole, QVariant::fromValue(problem.severity));
        item->setToolTip(plainToolTip(item->text()));
    }
}

QString ProblemsPanel::placeOf(const Diagnostic& problem) const {
    const Document& document = m_editor.document();
    QStringList parts;
    if (const llvm::Function* function = document.snapshot().find(document.snapshot().functionOf(problem.subject)))
        parts << QString::fromStdString(nameOf(*function));
    const bool isMapped = problem.subject && document.hasText();
    if (const Location location = isMapped ? document.sourceMap().locationOf(problem.subject) : problem.location)
        parts << tr("line %1").arg(location.line);
    return parts.isEmpty() ? tr("in the module") : parts.join(", ");
}

void ProblemsPanel::choose(const QListWidgetItem* item) {
    const Diagnostic& problem = m_editor.document().problems().at(row(item));
    if (problem.subject)
        m_editor.selection().reveal(problem.subject);
    else if (problem.location)
        Q_EMIT lineChosen(problem.location.line);
}

} // namespace irloom
