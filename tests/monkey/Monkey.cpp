#include "tests/monkey/Monkey.h"

#include "model/text/TextFile.h"
#include "views/teach/BuiltInFiles.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTest>
#include <QThread>

#include <iostream>

namespace irloom {

namespace {

constexpr std::size_t mostTabs = 4;
constexpr std::array plainKeys{Qt::Key_Up,       Qt::Key_Down,      Qt::Key_Left,   Qt::Key_Right,  Qt::Key_PageUp,
                               Qt::Key_PageDown, Qt::Key_Home,      Qt::Key_End,    Qt::Key_Tab,    Qt::Key_Return,
                               Qt::Key_Return,   Qt::Key_Backspace, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_Space,
                               Qt::Key_F2,       Qt::Key_Menu};
constexpr std::array words{"i32",
                           "i64",
                           "i1",
                           "ptr",
                           "double",
                           "void",
                           "<4 x i32>",
                           "{ i32, ptr }",
                           "0",
                           "1",
                           "-7",
                           "2.5",
                           "null",
                           "poison",
                           "x",
                           "entry",
                           "%n",
                           "%0",
                           "@main",
                           "?",
                           "!0",
                           "\"",
                           "}",
                           ";",
                           "%t = add i32 ?, 1",
                           "%p = phi i32 ?",
                           "ret void",
                           "br label %entry",
                           "store i32 1, ptr ?",
                           "mem2reg",
                           "O2",
                           "<b>"};

/// QTest's own `keyClick` goes on after a key has destroyed the window.
void tap(const QPointer<QWindow>& window, QKeyCombination key, char character) {
    for (const bool isPress : {true, false}) {
        if (window)
            QTest::simulateEvent(window.data(), isPress, key.key(), key.keyboardModifiers(),
                                 character == 0 ? QString() : QString(QChar::fromLatin1(character)), false);
    }
}

} // namespace

Monkey::Monkey(MainWindow& window, const QDir& scratch, unsigned seed, bool isTraced)
    : m_window(window), m_scratch(scratch), m_random(seed), m_isTraced(isTraced) {}

void Monkey::play(int actions) {
    actInInnerLoop();
    while (m_done < actions) {
        act();
        // Workers and timers get their turn.
        if (oneIn(12))
            QTest::qWait(oneIn(20) ? 450 : 15);
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    release();
}

/// Some of Qt's own menus and questions do not return until they are answered.
void Monkey::actInInnerLoop() {
    QTimer::singleShot(5, this, &Monkey::actInInnerLoop);
    if (QThread::currentThread()->loopLevel() > m_depth)
        act();
}

void Monkey::act() {
    const QScopedValueRollback depth(m_depth, QThread::currentThread()->loopLevel());
    ++m_done;
    const QPointer<QWidget> top = &front();
    if (!QApplication::activePopupWidget() && !top->isActiveWindow()) {
        top->activateWindow();
        QApplication::processEvents();
    }
    if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
        return answer(*dialog);
    if (!top || !top->isVisible())
        return;
    const std::size_t tabs = m_window.workspace().tabs().size();
    const int choice = below(200);
    if ((tabs == 0 && oneIn(3)) || (choice == 0 && tabs < mostTabs))
        openFile();
    else if (choice == 1)
        rewriteFile();
    else if (m_pressedIn && choice < 140)
        release();
    else if (choice < 100)
        useMouse(*top);
    else if (choice < 105)
        turnWheel(*top);
    else if (choice < 125)
        typeWord(*top);
    else
        pressKey(*top);
}

void Monkey::trace(const QString& action) const {
    if (m_isTraced)
        std::cerr << m_done << ": " << action.toStdString() << '\n';
}

QWidget& Monkey::front() {
    if (QWidget* popup = QApplication::activePopupWidget())
        return *popup;
    if (QWidget* dialog = QApplication::activeModalWidget())
        return *dialog;
    m_window.show();
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        if (dock->window() != &m_window && dock->isVisible() && oneIn(12))
            return *dock->window();
    }
    return m_window;
}

void Monkey::answer(QWidget& fileDialog) {
    const QString name = anyOf(QStringList{"a.ll", "b.ll", "out.ll", "out.svg", "out.png", "out.pdf", "out.dot",
                                           "out.json", "out.bc", "out.s", "out.o", "out.cpp", "out.x"});
    trace("file dialog: " + name);
    auto* field = fileDialog.findChild<QLineEdit*>("fileNameEdit");
    field->setText(m_scratch.filePath(name));
    QTest::keyClick(field, oneIn(4) ? Qt::Key_Escape : Qt::Key_Return);
}

void Monkey::openFile() {
    const QString path = oneIn(2) ? anyOf(m_scratch.entryInfoList({"*.ll", "*.c"})).filePath()
                                  : anyOf(oneIn(3) ? lessons() : examples()).path;
    trace("open " + path);
    m_window.open(path);
}

void Monkey::rewriteFile() {
    const QString path = m_scratch.filePath(oneIn(2) ? "a.ll" : "b.ll");
    const std::string text = llvm::cantFail(readFile(anyOf(examples()).path));
    trace("rewrite " + path);
    llvm::cantFail(writeFile(path, oneIn(4) ? text.substr(0, below(std::ssize(text))) : text));
}

void Monkey::pressKey(QWidget& top) {
    QList<QKeyCombination> shortcuts;
    for (const QWidget* widget : m_window.findChildren<QWidget*>()) {
        for (const QAction* action : widget->actions()) {
            if (!action->shortcut().isEmpty() && !shortcuts.contains(action->shortcut()[0]))
                shortcuts << action->shortcut()[0];
        }
    }
    const auto modifier = anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
    const bool isShortcut = oneIn(&top == &m_window ? 2 : 8);
    const QKeyCombination key =
        isShortcut ? anyOf(shortcuts)
                   : QKeyCombination(oneIn(4) ? modifier : Qt::NoModifier,
                                     oneIn(4) ? static_cast<Qt::Key>(Qt::Key_A + below(26)) : anyOf(plainKeys));
    trace(QString("key %1 in %2").arg(QKeySequence(key).toString(), top.metaObject()->className()));
    tap(top.windowHandle(), key, QTest::keyToAscii(key.key()));
}

void Monkey::typeWord(QWidget& top) {
    const std::string word = std::string(anyOf(words)) + (oneIn(2) ? "\r" : "");
    trace("type " + QString::fromStdString(word).trimmed());
    const QPointer<QWindow> window = top.windowHandle();
    for (const char character : word) {
        if (!qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
            tap(window, QTest::asciiToKey(character), character);
    }
}

void Monkey::useMouse(QWidget& top) {
    const QPoint from = pointIn(top);
    const QPoint to = oneIn(3) ? pointIn(top) : from;
    const QPointer<QWindow> window = top.windowHandle();
    m_button = oneIn(8) ? Qt::RightButton : oneIn(30) ? Qt::MiddleButton : Qt::LeftButton;
    const auto modifier = oneIn(8) ? anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier}) : Qt::NoModifier;
    trace(QString("button %1 from %2,%3 to %4,%5 in %6")
              .arg(static_cast<int>(m_button))
              .arg(from.x())
              .arg(from.y())
              .arg(to.x())
              .arg(to.y())
              .arg(top.metaObject()->className()));
    const int presses = from == to && oneIn(6) ? 2 : 1;
    for (int press = 0; press < presses && window && window->isVisible(); ++press) {
        m_pressedIn = window;
        moveTo(from);
        // Without a delay of its own, QTest keeps two clicks too far apart to be a double one.
        if (window)
            QTest::mousePress(window.data(), m_button, modifier, window->mapFromGlobal(from), 1);
        for (int step = 1; step <= 3 && from != to; ++step)
            moveTo(from + ((to - from) * step / 3));
        if (from == to || !oneIn(4))
            release();
    }
}

void Monkey::turnWheel(QWidget& top) {
    const QPoint point = pointIn(top);
    trace("wheel");
    QWheelEvent event(top.mapFromGlobal(point), point, {}, {0, (below(7) - 3) * QWheelEvent::DefaultDeltasPerStep},
                      Qt::NoButton, oneIn(2) ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(top.windowHandle(), &event);
}

void Monkey::moveTo(QPoint point) {
    m_pointer = point;
    if (m_pressedIn)
        QTest::mouseMove(m_pressedIn.data(), m_pressedIn->mapFromGlobal(point));
}

void Monkey::release() {
    QWindow* window = std::exchange(m_pressedIn, nullptr);
    window = window ? window : m_window.windowHandle();
    if (m_button != Qt::NoButton)
        QTest::mouseRelease(window, m_button, {}, window->mapFromGlobal(m_pointer), 1);
}

/// Small things are aimed at, since few points that are chosen evenly would hit one.
QPoint Monkey::pointIn(const QWidget& top) {
    if (const std::optional<QPoint> point = &top == &m_window && oneIn(2) ? pointOnGraph() : std::nullopt)
        return *point;
    QList<QWidget*> parts = top.findChildren<QWidget*>();
    parts.removeIf([&](const QWidget* part) { return part->window() != &top || part->visibleRegion().isEmpty(); });
    if (parts.isEmpty() || oneIn(4))
        return pointIn(top.geometry().adjusted(-8, -8, 8, 8));
    const QWidget* part = anyOf(parts);
    return part->mapToGlobal(pointIn(part->visibleRegion().boundingRect()));
}

std::optional<QPoint> Monkey::pointOnGraph() {
    const DocumentTab* tab = m_window.workspace().current();
    if (!tab || tab->canvas().scene().blocks().empty())
        return std::nullopt;
    const GraphScene& scene = tab->canvas().scene();
    const BlockListing& block = anyOf(scene.blocks())->listing();
    const InstructionId line = block.lines.empty() ? InstructionId() : anyOf(block.lines).id;
    const auto index = static_cast<unsigned>(below(2));
    const EdgeItem* edge = scene.edge({block.id, index});
    const QRectF area =
        anyOf(std::array{scene.headerRect(block.id), scene.rectOf(line), scene.resultRect(line),
                         scene.operandRect({line, index}), scene.portRect({block.id, index}),
                         edge ? QRectF(edge->points().back() - QPointF(2, 8), QSizeF(4, 4)) : QRectF()});
    const CanvasView& view = tab->canvas().view();
    const QPoint point = pointIn(view.toGlobal(area.isEmpty() ? scene.rectOf(block.id) : area));
    return view.containsGlobal(point) ? std::optional(point) : std::nullopt;
}

QPoint Monkey::pointIn(const QRect& area) {
    const int x = below(std::max(1, area.width()));
    return area.topLeft() + QPoint(x, below(std::max(1, area.height())));
}

} // namespace irloom
