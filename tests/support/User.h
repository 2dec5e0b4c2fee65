#pragma once

#include <QKeySequence>
#include <QPointer>
#include <QWidget>

namespace irloom {

/// The hands of a user. Events enter at the window, as the window system's do, so that Qt itself decides
/// which widget gets them. Points are on the screen.
class User {
public:
    explicit User(QWidget& window) : m_window(&window) {}

    /// Shows the window and gives it the keyboard.
    void activate();

    void moveTo(QPoint point);
    void press(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QPoint point);
    /// Presses and moves, and keeps the button down.
    void carry(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
    void turnWheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers = {});
    /// Opens the context menu at `point` and clicks the entry whose text, without its `&`, is `entry`.
    void chooseFromMenu(QPoint point, const QString& entry);
    /// The same, in the menu that is open.
    void chooseEntry(const QString& entry);

    /// Keys go to the open popup, if there is one.
    void key(QKeyCombination combination);
    void type(const QString& text);
    /// Types into the open popup and presses Enter.
    void answer(const QString& text);

private:
    QPoint local(QPoint point) const;
    void settle();

    /// A dialog deletes itself on its last event.
    QPointer<QWidget> m_window;
};

} // namespace irloom
