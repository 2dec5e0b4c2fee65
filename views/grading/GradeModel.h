#pragma once

#include "views/grading/GradingSession.h"
#include "views/theme/Theme.h"

#include <QAbstractTableModel>

namespace irloom {

/// A session as a table: the name, the score or the verdict, each goal, and the first reason of a failure.
class GradeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int sortRole = Qt::UserRole;
    static constexpr int firstGoalColumn = 2;

    explicit GradeModel(const Theme& theme) : m_theme(theme) {}

    /// Null for none.
    const GradingSession* session() const { return m_session.get(); }
    void setSession(std::unique_ptr<GradingSession> session);

    const GradingSession::Row& rowAt(const QModelIndex& cell) const { return m_session->rows()[cell.row()]; }
    /// The check that a cell stands for: its own unless that was skipped, and else the first of its row that failed.
    const Check* checkAt(const QModelIndex& cell) const;
    /// All that there is to say of a cell.
    QString accountOf(const QModelIndex& cell) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const Rubric& rubric() const { return *m_session->rubric(); }
    bool isOfGoal(int column) const { return column >= firstGoalColumn && column < columnCount() - 1; }
    QString titleOf(const Goal& goal) const;
    QString textOf(const QModelIndex& cell) const;
    QColor colourOf(const QModelIndex& cell) const;

    const Theme& m_theme;
    std::unique_ptr<GradingSession> m_session;
};

} // namespace irloom
