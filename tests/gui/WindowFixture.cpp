#include "tests/gui/WindowFixture.h"

#include "model/text/TextFile.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QToolBar>

namespace irloom {

namespace {

QPoint middle(const QWidget& widget) {
    return widget.mapToGlobal(widget.rect().center());
}

QAbstractButton& buttonWithText(const QWidget& parent, const QString& text) {
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().remove('&').contains(text))
            return *button;
    }
    throw std::runtime_error("no button " + text.toStdString());
}

} // namespace

void WindowFixture::SetUp() {
    window.resize(1700, 1100);
    user.activate();
}

DocumentTab& WindowFixture::tab() const {
    if (!window.workspace().current())
        throw std::runtime_error("no document is open");
    return *window.workspace().current();
}

QString WindowFixture::writeFile(const QString& name, const std::string& bytes) const {
    llvm::cantFail(irloom::writeFile(pathOf(name), bytes));
    return pathOf(name);
}

std::string WindowFixture::contentsOf(const QString& name) const {
    return llvm::expectedToOptional(readFile(pathOf(name))).value_or("(no such file)");
}

void WindowFixture::openText(const std::string& text, const QString& name) {
    const std::size_t count = window.workspace().tabs().size();
    window.open(writeFile(name, text));
    waitUntil([&] { return window.workspace().tabs().size() > count; });
    backToWindow();
}

void WindowFixture::waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 30'000))
        throw std::runtime_error("what was waited for did not happen");
    QApplication::processEvents();
}

QWidget& WindowFixture::widget(const QString& name) const {
    QApplication::processEvents();
    const QWidget* root = QApplication::activeModalWidget();
    for (QWidget* found : (root ? root : &window)->findChildren<QWidget*>(name)) {
        if (found->isVisible())
            return *found;
    }
    throw std::runtime_error("no widget " + name.toStdString());
}

QPoint WindowFixture::centreOf(const QString& name) const {
    QWidget& target = widget(name);
    for (QWidget* above = &target; above; above = above->parentWidget()) {
        if (auto* scroller = qobject_cast<QScrollArea*>(above))
            scroller->ensureWidgetVisible(&target);
    }
    return middle(target);
}

void WindowFixture::click(const QString& name) {
    User(*widget(name).window()).click(centreOf(name));
}

void WindowFixture::choose(const QString& field, const QString& start) {
    click(field);
    user.answer(start);
}

void WindowFixture::showPanel(const QString& title) {
    QApplication::processEvents();
    for (const QTabBar* bar : window.findChildren<QTabBar*>()) {
        for (int index = 0; index < bar->count() && !bar->visibleRegion().isEmpty(); ++index) {
            if (bar->tabText(index).startsWith(title) && bar->rect().contains(bar->tabRect(index).center()))
                return user.click(bar->mapToGlobal(bar->tabRect(index).center()));
        }
    }
    throw std::runtime_error("no tab " + title.toStdString());
}

void WindowFixture::shrinkToLaptop() {
    window.resize(1366, 768);
    waitUntil([this] { return window.size() == QSize(1366, 768); });
}

void WindowFixture::clickTool(const QString& text) {
    user.click(middle(buttonWithText(widget("toolBar"), text)));
}

void WindowFixture::chooseFromMenuBar(const QString& menu, const QString& entry) {
    const QMenuBar& bar = *window.menuBar();
    for (QAction* action : bar.actions()) {
        if (action->text().remove('&') == menu)
            user.click(bar.mapToGlobal(bar.actionGeometry(action).center()));
    }
    user.chooseEntry(entry);
}

void WindowFixture::enter(const QString& field, const QString& text) {
    click(field);
    user.key(Qt::CTRL | Qt::Key_A);
    user.key(Qt::Key_Delete);
    user.type(text);
    if (QApplication::activePopupWidget())
        user.key(Qt::Key_Escape);
    user.key(Qt::Key_Return);
}

QWidget& WindowFixture::dialog() const {
    waitUntil([] { return QApplication::activeModalWidget() != nullptr; });
    User(*QApplication::activeModalWidget()).activate();
    return *QApplication::activeModalWidget();
}

void WindowFixture::backToWindow() {
    waitUntil([] { return QApplication::activeModalWidget() == nullptr; });
    user.activate();
}

void WindowFixture::chooseFile(const QString& name) {
    User chooser(dialog());
    chooser.key(Qt::CTRL | Qt::Key_A);
    chooser.type(pathOf(name));
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->close();
    chooser.key(Qt::Key_Return);
}

std::string WindowFixture::answerMessage(const QString& button) {
    auto& box = dynamic_cast<QMessageBox&>(dialog());
    std::string text = box.text().toStdString();
    User(box).click(middle(buttonWithText(box, button)));
    return text;
}

} // namespace irloom
