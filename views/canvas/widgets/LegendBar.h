#pragma once

#include "views/canvas/decoration/Legend.h"

#include <QWidget>

namespace irloom {

/// A strip under the canvas. It has no height while it has no entries.
class LegendBar : public QWidget {
public:
    explicit LegendBar(const Theme& theme, QWidget* parent = nullptr);

    void setEntries(std::vector<LegendEntry> entries);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Legend legend() const;
    void fitHeight();

    const Theme& m_theme;
    std::vector<LegendEntry> m_entries;
};

} // namespace irloom
