#include "views/grading/GradeModel.h"

#include "codegen/client/grading/GradeSheet.h"
#include "views/widgets/Labels.h"

namespace irloom {

namespace {

constexpr int nameColumn = 0;
constexpr int scoreColumn = 1;

QString asShown(const std::string& text) {
    return QString::fromStdString(printable(text));
}

} // namespace

void GradeModel::setSession(std::unique_ptr<GradingSession> session) {
    beginResetModel();
    m_session = std::move(session);
    endResetModel();
    if (!m_session)
        return;
    connect(m_session.get(), &GradingSession::resetting, this, [this] { beginResetModel(); });
    connect(m_session.get(), &GradingSession::reset, this, [this] { endResetModel(); });
    connect(m_session.get(), &GradingSession::graded, this, [this](std::size_t row) {
        Q_EMIT dataChanged(index(static_cast<int>(row), 0), index(static_cast<int>(row), columnCount() - 1));
    });
}

int GradeModel::rowCount(const QModelIndex& parent) const {
    return m_session && !parent.isValid() ? static_cast<int>(m_session->rows().size()) : 0;
}

int GradeModel::columnCount(const QModelIndex& parent) const {
    const bool hasGoals = m_session && m_session->rubric() && !parent.isValid();
    return hasGoals ? firstGoalColumn + static_cast<int>(rubric().goals.size()) + 1 : 0;
}

const Check* GradeModel::checkAt(const QModelIndex& cell) const {
    const std::optional<Grade>& grade = rowAt(cell).grade;
    if (!grade)
        return nullptr;
    if (isOfGoal(cell.column())) {
        if (const Check& own = grade->checks[cell.column() - firstGoalColumn]; own.state != Check::State::Skipped)
            return &own;
    }
    const auto failed = std::ranges::find(grade->checks, Check::State::Failed, &Check::state);
    return failed == grade->checks.end() ? nullptr : &*failed;
}

QString GradeModel::accountOf(const QModelIndex& cell) const {
    const auto& [entrant, grade] = rowAt(cell);
    QStringList lines{asShown(entrant.path.toStdString())};
    if (!grade)
        return lines.front() + '\n' + tr("Not checked yet.");
    const Check* own = isOfGoal(cell.column()) ? checkAt(cell) : nullptr;
    for (const Check& check : grade->checks) {
        if (own ? &check != own : check.state != Check::State::Failed && check.grounds.empty())
            continue;
        const Location at = check.shortfall.location;
        const std::string said =
            check.isMet() ? check.grounds : (at ? sentence("Line {0}: ", at.line) : "") + check.shortfall.message;
        lines << (check.isMet() ? "✓ " : "✕ ") + titleOf(check.goal);
        if (!said.empty())
            lines << "    " + asShown(said);
    }
    return lines.size() == 1 ? lines.front() + '\n' + tr("It passes.") : lines.join('\n');
}

QString GradeModel::titleOf(const Goal& goal) const {
    if (!rubric().isScored())
        return QString::fromStdString(goal.directive);
    return goal.as<Goal::Soundness>() ? tr("Valid") : asShown(goal.description());
}

QString GradeModel::textOf(const QModelIndex& cell) const {
    const auto& [entrant, grade] = rowAt(cell);
    if (cell.column() == nameColumn)
        return asShown(entrant.name.toStdString());
    if (!grade)
        return cell.column() == scoreColumn ? "…" : "";
    if (cell.column() == scoreColumn && !rubric().isScored())
        return grade->isPass() ? tr("passed") : tr("failed");
    if (cell.column() == scoreColumn) {
        const auto [score, outOf] = scoreOf(grade->checks);
        return QString::fromStdString(pointsText(score) + " / " + pointsText(outOf));
    }
    if (!isOfGoal(cell.column()))
        return checkAt(cell) ? asShown(reasonOf(*checkAt(cell))) : "";
    const Check& check = grade->checks[cell.column() - firstGoalColumn];
    if (check.state == Check::State::Skipped)
        return "–";
    return check.isMet() ? "✓" : "✕";
}

QColor GradeModel::colourOf(const QModelIndex& cell) const {
    const std::optional<Grade>& grade = rowAt(cell).grade;
    if (grade && cell.column() == scoreColumn)
        return grade->isPass() ? m_theme.success : m_theme.error;
    if (!grade || !isOfGoal(cell.column()))
        return m_theme.text;
    const Check& check = grade->checks[cell.column() - firstGoalColumn];
    if (check.state == Check::State::Skipped)
        return m_theme.mutedText;
    return check.isMet() ? m_theme.success : m_theme.error;
}

QVariant GradeModel::data(const QModelIndex& cell, int role) const {
    switch (role) {
    case Qt::DisplayRole:
        return textOf(cell);
    case Qt::ForegroundRole:
        return colourOf(cell);
    case Qt::TextAlignmentRole:
        return isOfGoal(cell.column()) ? QVariant(Qt::AlignCenter) : QVariant();
    case sortRole:
        if (const auto& grade = rowAt(cell).grade; cell.column() == scoreColumn && rubric().isScored())
            return grade ? scoreOf(grade->checks).score : -1.0;
        return textOf(cell);
    default:
        return {};
    }
}

QVariant GradeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return isOfGoal(section) ? QVariant(Qt::AlignCenter) : QVariant(Qt::AlignLeft | Qt::AlignVCenter);
    if (isOfGoal(section)) {
        const Goal& goal = rubric().goals[section - firstGoalColumn];
        if (role == Qt::ToolTipRole)
            return plainToolTip(asShown(goal.directive));
        // A header takes an ampersand for the mark of a key.
        return role == Qt::DisplayRole ? titleOf(goal).replace('&', "&&") : QVariant();
    }
    if (role != Qt::DisplayRole)
        return {};
    if (section == nameColumn)
        return rubric().isScored() ? tr("Student") : tr("Program");
    if (section == scoreColumn)
        return rubric().isScored() ? tr("Score") : tr("Result");
    return tr("Reason");
}

} // namespace irloom
