#pragma once

#include "app/window/MainWindow.h"

#include <QDir>
#include <QPointer>
#include <QWindow>

#include <random>

namespace irloom {

/// Sends random keys, clicks and drags to the window, its menus and its dialogs, and now and then rewrites an open
/// file. It never browses in a file dialog, and types no slash, so all that it writes is in `scratch`.
class Monkey : public QObject {
public:
    /// `scratch` holds files to open. With `isTraced`, each action is printed first.
    Monkey(MainWindow& window, const QDir& scratch, unsigned seed, bool isTraced);

    void play(int actions);

private:
    int below(qsizetype limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    bool oneIn(int chances) { return below(chances) == 0; }
    template <class List>
    auto anyOf(const List& list) {
        return list[below(std::ssize(list))];
    }

    void act();
    void actInInnerLoop();
    void trace(const QString& action) const;
    QWidget& front();
    void answer(QWidget& fileDialog);
    void openFile();
    void rewriteFile();
    void pressKey(QWidget& top);
    void typeWord(QWidget& top);
    void useMouse(QWidget& top);
    void turnWheel(QWidget& top);
    void moveTo(QPoint point);
    void release();
    QPoint pointIn(const QWidget& top);
    std::optional<QPoint> pointOnGraph();
    QPoint pointIn(const QRect& area);

    MainWindow& m_window;
    QDir m_scratch;
    std::mt19937 m_random;
    bool m_isTraced;
    int m_done = 0;
    /// Of the event loops, when the action under way began.
    int m_depth = 0;
    /// The window in which a button is down. Keys may come before it is released.
    QPointer<QWindow> m_pressedIn;
    Qt::MouseButton m_button = Qt::NoButton;
    QPoint m_pointer;
};

} // namespace irloom
