#include "views/grading/GradeTable.h"

#include "codegen/client/grading/GradeSheet.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QSplitter>
#include <QTableView>

namespace irloom {

namespace {

/// Under a style sheet, Qt 6.4 ignores a header's `textElideMode`.
class ElidingHeader : public QHeaderView {
public:
    ElidingHeader() : QHeaderView(Qt::Horizontal) { setSectionsClickable(true); }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override {
        QHeaderView::initStyleOptionForIndex(option, section);
        const int room = sectionSize(section) - (2 * fontMetrics().horizontalAdvance('0'));
        option->text = fontMetrics().elidedText(option->text, Qt::ElideRight, room, Qt::TextShowMnemonic);
    }
};

} // namespace

GradeTable::GradeTable(const Course& course, ClangOptions clang, WorkerPool& pool, const Theme& theme, QWidget* parent)
    : QWidget(parent, Qt::Window), m_clang(std::move(clang)), m_pool(pool), m_model(theme),
      m_form(new CourseForm(course)), m_view(new QTableView), m_account(new QPlainTextEdit),
      m_progress(new QProgressBar), m_summary(plainLabel({})), m_save(new QPushButton(tr("Save as &CSV…"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(course.kind == Course::Kind::Tests ? tr("Tests – irloom") : tr("Submissions – irloom"));
    resize(QSize(1180, 720).boundedTo(parent->window()->size() * 0.92));
    makeView();
    m_account->setObjectName("gradeAccount");
    m_account->setAccessibleName(tr("Reason"));
    m_account->setReadOnly(true);
    m_account->setFont(theme.codeFont);
    m_account->setPlaceholderText(
        tr("Select a cell for the whole reason. A double click steps the call, or goes to the line at fault."));
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(200, 8);
    m_summary->setObjectName("gradeSummary");
    m_save->setObjectName("saveGrades");
    m_save->setToolTip(tr("Save the table for a spreadsheet, once all is checked"));
    layOut();

    connect(m_save, &QPushButton::clicked, this, [this] { Q_EMIT saveRequested(m_model.session()->csv()); });
    connect(m_form, &CourseForm::changed, this, &GradeTable::restart);
    connect(m_form, &CourseForm::changed, this, &GradeTable::courseChanged);
    connect(new QShortcut(QKeySequence::Close, this), &QShortcut::activated, this, &QWidget::close);
    restart();
}

/// The fields tell that they have lost the focus, by when the table is gone.
GradeTable::~GradeTable() {
    m_form->disconnect(this);
    m_view->selectionModel()->disconnect(this);
}

void GradeTable::makeView() {
    // Before the view hears of a reset, and forgets its place.
    connect(&m_model, &GradeModel::modelAboutToBeReset, this, &GradeTable::notePlace);
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(GradeModel::sortRole);
    m_sorted.setSortCaseSensitivity(Qt::CaseInsensitive);
    m_view->setObjectName("grades");
    m_view->setAccessibleName(tr("Results"));
    m_view->setHorizontalHeader(new ElidingHeader);
    m_view->setModel(&m_sorted);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setTabKeyNavigation(false);
    m_view->setWordWrap(false);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->verticalHeader()->hide();
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    setStyleRole(m_view, StyleRole::Surface);
    connect(m_view, &QTableView::activated, this, &GradeTable::choose);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &GradeTable::showState);
    connect(&m_model, &GradeModel::dataChanged, this, &GradeTable::showState);
    connect(&m_model, &GradeModel::modelReset, this, [this] {
        fitColumns();
        restorePlace();
        showState();
    });
}

void GradeTable::layOut() {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_view);
    splitter->addWidget(m_account);
    splitter->setSizes({height() * 3 / 4, height() / 4});
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_summary, 1);
    foot->addWidget(m_progress);
    foot->addWidget(m_save);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_form);
    column->addWidget(splitter, 1);
    column->addLayout(foot);
}

void GradeTable::restart() {
    const Course now = course();
    const bool isWhole = !now.folder.isEmpty() && (now.kind == Course::Kind::Tests || !now.standard.isEmpty());
    m_model.setSession(isWhole ? std::make_unique<GradingSession>(now, m_clang, m_pool) : nullptr);
}

void GradeTable::notePlace() {
    if (m_model.rowCount() == 0)
        return;
    const QModelIndex current = m_view->currentIndex();
    m_place = {current.siblingAtColumn(0).data().toString(), current.column(), m_view->verticalScrollBar()->value()};
}

void GradeTable::restorePlace() {
    if (m_model.rowCount() == 0)
        return;
    const QModelIndexList found =
        m_sorted.match(m_sorted.index(0, 0), Qt::DisplayRole, m_place.name, 1, Qt::MatchExactly);
    if (!found.isEmpty())
        m_view->setCurrentIndex(found.front().siblingAtColumn(m_place.column));
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(m_place.scrolled);
}

/// The goals share about half of the width, so that the reason stays in sight.
void GradeTable::fitColumns() {
    const int goals = m_model.columnCount() - GradeModel::firstGoalColumn - 1;
    if (goals <= 0)
        return;
    const int letter = fontMetrics().horizontalAdvance('0');
    m_view->resizeColumnToContents(0);
    m_view->setColumnWidth(0, std::clamp(m_view->columnWidth(0) + letter, 12 * letter, 32 * letter));
    m_view->setColumnWidth(1, 11 * letter);
    const int share = std::max(width() / 2 / goals, 7 * letter);
    for (int column = GradeModel::firstGoalColumn; column < GradeModel::firstGoalColumn + goals; ++column)
        m_view->setColumnWidth(column, std::min(m_view->horizontalHeader()->sectionSizeHint(column), share));
}

void GradeTable::showState() {
    const GradingSession* session = m_model.session();
    const int count = m_model.rowCount();
    int graded = 0;
    int passed = 0;
    for (int row = 0; row < count; ++row) {
        const std::optional<Grade>& grade = session->rows()[row].grade;
        graded += grade ? 1 : 0;
        passed += grade && grade->isPass() ? 1 : 0;
    }
    const QString obstacle = session ? session->obstacle() : QString();
    const bool isDone = count > 0 && graded == count;
    m_progress->setRange(0, count);
    m_progress->setValue(graded);
    m_progress->setVisible(session && obstacle.isEmpty() && !isDone);
    m_save->setEnabled(isDone);

    if (!session)
        m_summary->setText(course().kind == Course::Kind::Tests
                               ? tr("Choose the folder of the programs.")
                               : tr("Choose an exercise and a folder of submissions."));
    else if (!obstacle.isEmpty())
        m_summary->setText(tr("Nothing can be checked, for the reason above."));
    else if (isDone)
        m_summary->setText(tr("%1 of %2 passed. What changes on the disk is checked again.").arg(passed).arg(count));
    else
        m_summary->setText(count == 0 ? tr("Preparing…") : tr("Checked %1 of %2…").arg(graded).arg(count));

    const QModelIndex cell = m_sorted.mapToSource(m_view->currentIndex());
    // Setting the same text would drop what the user has selected in it.
    if (const QString account = cell.isValid() ? m_model.accountOf(cell) : obstacle;
        account != m_account->toPlainText())
        m_account->setPlainText(account);
}

void GradeTable::choose(const QModelIndex& shown) {
    const QModelIndex cell = m_sorted.mapToSource(shown);
    const auto& [entrant, grade] = m_model.rowAt(cell);
    if (!entrant.obstacle.isEmpty())
        return;
    const Rubric& rubric = *m_model.session()->rubric();
    ChosenCheck choice{entrant.path, rubric.linking};
    if (const Check* check = m_model.checkAt(cell)) {
        choice.call = callBehind(*check, *grade, rubric);
        choice.line = check->shortfall.location.line;
        choice.moment = check->shortfall.moment;
        choice.reason = check->isMet() ? QString() : QString::fromStdString(printable(reasonOf(*check)));
    }
    Q_EMIT chosen(choice);
}

} // namespace irloom
