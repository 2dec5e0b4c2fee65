#pragma once

#include "views/algorithms/Player.h"
#include "views/algorithms/StateTables.h"

#include <QWidget>

namespace irloom {

/// The player's board in the window. The wheel moves through a long table, and a row's tooltip has all of it.
class BoardView : public QWidget {
public:
    BoardView(const Player& player, const Theme& theme);

    /// As last painted.
    const std::vector<PaintedRow>& rows() const { return m_rows; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    const Player& m_player;
    const Theme& m_theme;
    std::vector<PaintedRow> m_rows;
    /// In eighths of a degree.
    int m_turned = 0;
};

} // namespace irloom
