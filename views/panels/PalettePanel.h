#pragma once

#include "model/catalogue/Palette.h"
#include "views/theme/Theme.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace irloom {

/// The instructions, as chips in groups that fold, under a filter.
class PalettePanel : public QWidget {
    Q_OBJECT

public:
    explicit PalettePanel(const Theme& theme, QWidget* parent = nullptr);

    void focusFilter();

Q_SIGNALS:
    void dragStarted(const irloom::PaletteItem& item);
    void dragMoved(QPoint globalPos);
    void dropped(QPoint globalPos);
    /// By a click or by the keyboard.
    void chosen(const irloom::PaletteItem& item);

private:
    struct Chip {
        PaletteItem item;
        QWidget* button;
    };
    struct Section {
        QString title;
        QToolButton* header;
        QWidget* body;
        std::vector<Chip> chips;
    };

    Section makeSection(const PaletteGroup& group);
    void setChips(Section& section, const std::vector<PaletteItem>& items);
    QWidget* makeChip(const PaletteItem& item);
    void refresh();
    void chooseBestMatch();

    QLineEdit* m_filter;
    Theme m_theme;
    QLabel* m_noMatch;
    std::vector<Section> m_sections;
};

} // namespace irloom
