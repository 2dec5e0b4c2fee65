#include "tests/support/User.h"

#include <QApplication>
#include <QMenu>
#include <QTest>

#include <gtest/gtest.h>

namespace irloom {
namespace {

constexpr int dragSteps = 4;

} // namespace

void User::activate() {
    m_window->show();
    m_window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(m_window.data()));
}

QPoint User::local(QPoint point) const {
    return m_window->mapFromGlobal(point);
}

/// Without a window manager, nothing hands the keyboard back when a popup closes.
void User::settle() {
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    const bool hasDialog = QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr;
    if (!hasDialog && m_window && m_window->isVisible() && QApplication::focusWindow() != m_window->windowHandle()) {
        m_window->activateWindow();
        QApplication::processEvents();
    }
}

void User::moveTo(QPoint point) {
    QTest::mouseMove(m_window->windowHandle(), local(point));
}

void User::press(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    moveTo(point);
    QTest::mousePress(m_window->windowHandle(), button, modifiers, local(point));
}

void User::release(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mouseRelease(m_window->windowHandle(), button, modifiers, local(point));
    settle();
}

void User::click(QPoint point, Qt::KeyboardModifiers modifiers) {
    press(point, Qt::LeftButton, modifiers);
    release(point, Qt::LeftButton, modifiers);
}

void User::doubleClick(QPoint point) {
    moveTo(point);
    QTest::mouseDClick(m_window->windowHandle(), Qt::LeftButton, {}, local(point));
    settle();
}

void User::carry(QPoint from, QPoint to, Qt::MouseButton button) {
    press(from, button);
    for (int step = 1; step <= dragSteps; ++step)
        moveTo(from + ((to - from) * step / dragSteps));
}

void User::drag(QPoint from, QPoint to, Qt::MouseButton button) {
    carry(from, to, button);
    release(to, button);
}

void User::turnWheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(local(point), point, {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, Qt::NoButton,
                      modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(m_window->windowHandle(), &event);
}

void User::chooseFromMenu(QPoint point, const QString& entry) {
    press(point, Qt::RightButton);
    release(point, Qt::RightButton);
    chooseEntry(entry);
}

void User::chooseEntry(const QString& entry) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, entry, [](QAction* action) { return action->text().remove(u'&'); });
    ASSERT_NE(found, actions.end()) << "The menu has no " << entry.toStdString();
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
    settle();
}

void User::key(QKeyCombination combination) {
    QTest::keyClick(m_window->windowHandle(), combination.key(), combination.keyboardModifiers());
    settle();
}

void User::type(const QString& text) {
    for (const char character : text.toLatin1())
        QTest::keyClick(m_window->windowHandle(), character);
}

void User::answer(const QString& text) {
    ASSERT_NE(QApplication::activePopupWidget(), nullptr);
    type(text);
    key(Qt::Key_Return);
}

} // namespace irloom
