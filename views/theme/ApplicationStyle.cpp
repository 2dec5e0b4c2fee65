#include "views/theme/ApplicationStyle.h"

#include <QApplication>
#include <QPalette>
#include <QStyle>
#include <QWidget>

namespace irloom {
namespace {

constexpr const char* roleProperty = "styleRole";

constexpr const char* styleSheetTemplate = R"(
QMainWindow::separator { background: $border; width: 1px; height: 1px; }
QSplitter::handle { background: $border; }
QToolTip { background: $surface; color: $text; border: 1px solid $border; padding: 4px 6px; }

QMenuBar { background: $window; border-bottom: 1px solid $border; padding: 1px 4px; }
QMenuBar::item { padding: 4px 10px; border-radius: 5px; background: transparent; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $surface; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 14px; border-radius: 5px; }
QMenu::item:selected { background: $selection; color: $text; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $border; margin: 4px 6px; }

QToolBar { background: $window; border: none; border-bottom: 1px solid $border; padding: 2px 8px; spacing: 4px; }
QToolBar::separator { background: $border; width: 1px; margin: 3px 6px; }
QToolButton { border: 1px solid transparent; border-radius: 6px; padding: 4px 8px; background: transparent; }
QToolButton#qt_toolbar_ext_button { padding: 0; }
QToolButton:hover { background: $hover; }
QToolButton:pressed, QToolButton:checked { background: $selection; }
QToolButton:focus { border-color: $accent; }
QToolButton::menu-indicator { image: none; }
QStatusBar { background: $window; border-top: 1px solid $border; color: $muted; }
QStatusBar::item { border: none; }
QStatusBar QLabel { color: $muted; padding: 2px 8px; }

QDockWidget { color: $muted; font-size: 11px; font-weight: 600; }
QDockWidget::title { background: $window; padding: 10px 12px 6px 12px; }
QDockWidget::close-button, QDockWidget::float-button { border: none; background: transparent; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; font-size: 11px; font-weight: 600; }
QTabBar QToolButton { padding: 0; background: $window; }
QTabBar #closeTab { background: transparent; color: $muted; font-size: 14px; font-weight: 400; }
QTabBar #closeTab:hover { background: $hover; }
QTabBar::tab { background: transparent; color: $muted; padding: 5px 8px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $accent; border-bottom-color: $accent; }

QLineEdit, QPlainTextEdit, QTextEdit {
    background: $surface; border: 1px solid $border; border-radius: 6px; padding: 3px 6px; }
QLineEdit:focus, QPlainTextEdit:focus, QTextEdit:focus { border-color: $accent; }
QLineEdit:disabled { background: $window; }
QLineEdit[styleRole="error"] { border-color: $error; }
QComboBox, QAbstractSpinBox { background: $surface; border: 1px solid $border; border-radius: 6px; padding: 3px 7px; min-height: 19px; }
QComboBox { combobox-popup: 0; }
QComboBox:focus, QAbstractSpinBox:focus { border-color: $accent; }
QComboBox::drop-down { border: none; width: 22px; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 20px; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow { image: url(:/icons/down.svg); }
QAbstractSpinBox::up-arrow { image: url(:/icons/up.svg); }
QComboBox QLineEdit, QAbstractSpinBox QLineEdit { border: none; padding: 0; }

QListView, QTreeView, QTableView { background: transparent; border: none; outline: none; }
QComboBox QListView { background: $surface; border: 1px solid $border; }
QListView::item { padding: 3px 6px; border-radius: 5px; }
QTreeView::item { padding: 3px 2px; }
QListView::item:hover, QTreeView::item:hover { background: $hover; }
QListView::item:selected, QTreeView::item:selected { background: $selection; color: $text; }
QHeaderView { background: transparent; }
QHeaderView::section { background: transparent; color: $muted; border: none; padding: 4px 6px; }
QScrollArea { border: none; }

QCheckBox::indicator, QMenu::indicator { width: 13px; height: 13px; border: 1px solid $faint; border-radius: 4px; background: $surface; }
QMenu::indicator { margin-left: 6px; }
QMenu::indicator:exclusive { border-radius: 7px; }
QCheckBox::indicator:hover, QCheckBox::indicator:focus { border-color: $accent; }
QCheckBox::indicator:checked, QMenu::indicator:checked { background: $deepAccent; border-color: $deepAccent; image: url(:/icons/check.svg); }

QFileDialog { min-width: 760px; }
QFileDialog QToolButton { padding: 1px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QPushButton { background: $surface; border: 1px solid $border; border-radius: 6px; padding: 5px 14px; outline: none; }
QPushButton:hover, QPushButton:focus { border-color: $accent; }
QPushButton:pressed { background: $selection; }
QPushButton[styleRole="link"] { color: $accent; }
QPushButton:default, QAbstractButton[styleRole="primary"] {
    background: $accent; border: 1px solid $accent; color: $onAccent; font-weight: 600; }
QPushButton:default:hover, QAbstractButton[styleRole="primary"]:hover,
QAbstractButton[styleRole="primary"]:focus { background: $deepAccent; }
QPushButton:default:disabled, QAbstractButton[styleRole="primary"]:disabled { background: $faint; border-color: $faint; }
QPushButton[styleRole="link"]:disabled { color: $faint; }

QPushButton[styleRole="muted"] { color: $muted; font-size: 12px; }
QLabel[styleRole="muted"] { color: $muted; }
QLabel[styleRole="caption"] { color: $muted; font-size: 11px; font-weight: 600; }
QLabel[styleRole="error"] { color: $error; }
QWidget[styleRole="surface"] { background: $surface; }

QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $border; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: transparent; }
)";

/// The sheet names its colours by roles of the palette, so it is the same in every theme. Qt would restyle every widget
/// of every document for another one.
struct SheetColour {
    const char* placeholder;
    const char* roleName;
    QPalette::ColorRole role;
    QColor colour;
};

std::vector<SheetColour> sheetColours(const Theme& theme) {
    return {{"$window", "window", QPalette::Window, theme.window},
            {"$surface", "base", QPalette::Base, theme.surface},
            {"$border", "mid", QPalette::Mid, theme.border},
            {"$hover", "midlight", QPalette::Midlight, theme.hover},
            {"$text", "text", QPalette::Text, theme.text},
            {"$muted", "dark", QPalette::Dark, theme.mutedText},
            {"$faint", "shadow", QPalette::Shadow, theme.faintText},
            {"$accent", "highlight", QPalette::Highlight, theme.accent},
            {"$deepAccent", "link-visited", QPalette::LinkVisited, theme.accent.darker(115)},
            {"$onAccent", "highlighted-text", QPalette::HighlightedText, theme.onAccent},
            {"$selection", "alternate-base", QPalette::AlternateBase, theme.selection},
            {"$error", "bright-text", QPalette::BrightText, theme.error}};
}

QString styleSheet(const Theme& theme) {
    QString sheet = styleSheetTemplate;
    for (const SheetColour& each : sheetColours(theme))
        sheet.replace(each.placeholder, QString("palette(%1)").arg(each.roleName));
    return sheet;
}

QPalette palette(const Theme& theme) {
    QPalette result(theme.surface, theme.window);
    for (const SheetColour& each : sheetColours(theme))
        result.setColor(each.role, each.colour);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, theme.text);
        result.setColor(QPalette::Disabled, role, theme.faintText);
    }
    result.setColor(QPalette::ToolTipBase, theme.surface);
    result.setColor(QPalette::PlaceholderText, theme.mutedText);
    result.setColor(QPalette::Link, theme.accent);
    return result;
}

class Recolouring : public QObject {
public:
    Recolouring(QWidget& widget, std::function<void()> recolour) : QObject(&widget), m_recolour(std::move(recolour)) {}

    void run() const { m_recolour(); }

private:
    std::function<void()> m_recolour;
};

void restyle(QWidget& widget) {
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
    for (const QObject* child : QObjectList(widget.children())) {
        if (const auto* recolouring = dynamic_cast<const Recolouring*>(child))
            recolouring->run();
    }
    widget.update();
}

/// Restyles what is shown at once, and watches what is hidden until it is shown.
class Restyler : public QObject {
public:
    using QObject::QObject;

    /// Parents first, since they hand their colours down. Other windows are left out.
    void restyleTree(QWidget& widget) {
        if (!widget.isVisible())
            return widget.installEventFilter(this);
        restyle(widget);
        for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (!child->isWindow())
                restyleTree(*child);
        }
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Show) {
            watched->removeEventFilter(this);
            restyleTree(*static_cast<QWidget*>(watched));
        }
        return false;
    }
};

} // namespace

void applyTheme(const Theme& theme) {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(theme.uiFont);
        QApplication::setPalette(palette(theme));
        return qApp->setStyleSheet(styleSheet(theme));
    }
    static auto* const restyler = new Restyler(qApp);
    QApplication::setPalette(palette(theme));
    QApplication::sendPostedEvents(nullptr, QEvent::ApplicationPaletteChange);
    for (QWidget* window : QApplication::topLevelWidgets())
        restyler->restyleTree(*window);
}

void afterThemeChange(QWidget& widget, std::function<void()> recolour) {
    new Recolouring(widget, std::move(recolour));
}

void setThemedStyleSheet(QWidget& widget, const std::function<QString()>& sheet) {
    widget.setStyleSheet(sheet());
    afterThemeChange(widget, [&widget, sheet] { widget.setStyleSheet(sheet()); });
}

void setStyleRole(QWidget* widget, StyleRole role) {
    static constexpr std::array names = {"primary", "link", "muted", "caption", "error", "surface"};
    if (role == StyleRole::Surface)
        widget->setAttribute(Qt::WA_StyledBackground);
    widget->setProperty(roleProperty, QString(names.at(static_cast<std::size_t>(role))));
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

} // namespace irloom
