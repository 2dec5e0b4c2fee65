#include "views/gestures/PointerInput.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "views/canvas/widgets/SignatureBar.h"
#include "views/gestures/Affordance.h"
#include "views/gestures/context/Questions.h"
#include "views/gestures/context/Refactorings.h"
#include "views/gestures/drags/BlockDrag.h"
#include "views/gestures/drags/EdgeDrag.h"
#include "views/gestures/drags/LineDrag.h"
#include "views/gestures/drags/Pan.h"
#include "views/gestures/drags/RubberBand.h"
#include "views/gestures/drags/WireDrag.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTextDocument>
#include <QToolTip>

namespace irloom {
namespace {

using Part = Hit::Part;

constexpr int dragThreshold = 5;
constexpr int toolTipLimit = 2000;

QPoint globalPosOf(const QMouseEvent& event) {
    return event.globalPosition().toPoint();
}

/// What a press on `hit` selects, unless that is an edge.
ValueId subjectOf(const Hit& hit) {
    if (hit.line)
        return hit.line;
    return hit.block ? ValueId(hit.block) : hit.value;
}

} // namespace

PointerInput::PointerInput(CanvasContext& context, GestureRunner& runner, CanvasActions& actions,
                           const ProblemLayer& problems)
    : m_context(context), m_runner(runner), m_actions(actions), m_problems(problems) {
    context.view().installEventFilter(this);
    context.view().viewport()->installEventFilter(this);
    context.signatureBar().installEventFilter(this);
    connect(&context.document(), &Document::changed, this, [this] {
        m_press.reset();
        m_hover = {};
        m_opcodeTimer.stop();
    });
    m_opcodeTimer.setSingleShot(true);
    connect(&context.selection(), &Selection::changed, &m_opcodeTimer, &QTimer::stop);
    connect(&m_opcodeTimer, &QTimer::timeout, this, [this] {
        if (m_context.view().hasFocus())
            m_actions[CanvasActions::Command::ChangeOpcode]->trigger();
    });
    connect(&context.selection(), &Selection::functionChanged, this, [this] { m_press.reset(); });
}

bool PointerInput::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ContextMenu) {
        showMenu(static_cast<QContextMenuEvent&>(*event));
        return true;
    }
    return watched == &m_context.view() ? filterKey(*event) : filterPointer(*event);
}

bool PointerInput::filterPointer(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonDblClick:
        doubleClick(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::ToolTip:
        if (!m_context.view().containsGlobal(static_cast<QHelpEvent&>(event).globalPos()))
            return false;
        showToolTip(static_cast<QHelpEvent&>(event).globalPos());
        return true;
    case QEvent::Leave:
        hover({});
        return false;
    default:
        return false;
    }
}

bool PointerInput::filterKey(const QEvent& event) {
    const bool isKey = event.type() == QEvent::KeyPress || event.type() == QEvent::KeyRelease;
    const auto* key = isKey ? static_cast<const QKeyEvent*>(&event) : nullptr;
    const bool isSpace = key != nullptr && key->key() == Qt::Key_Space;
    if ((isSpace && !key->isAutoRepeat()) || event.type() == QEvent::FocusOut) {
        m_spaceIsDown = event.type() == QEvent::KeyPress;
        m_context.view().viewport()->setCursor(m_spaceIsDown ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
    return isSpace;
}

Hit PointerInput::hitAt(QPoint globalPos) const {
    if (m_context.view().containsGlobal(globalPos))
        return m_context.scene().hitAt(m_context.view().toScene(globalPos));
    const SignatureBar& bar = m_context.signatureBar();
    return {.value = bar.valueAt(bar.mapFromGlobal(globalPos))};
}

void PointerInput::press(const QMouseEvent& event) {
    m_runner.cancel();
    m_press.reset();
    m_opcodeTimer.stop();
    m_context.view().endGlide();
    m_context.view().setFocus();
    const QPoint position = globalPosOf(event);
    if (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && m_spaceIsDown)) {
        m_context.view().viewport()->setCursor(Qt::ClosedHandCursor);
        m_runner.start(std::make_unique<Pan>(m_context, position));
    } else if (event.button() == Qt::LeftButton) {
        const Hit hit = hitAt(position);
        const Press press{position, hit, event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier),
                          isOnOpcodeOfSelection(hit, position)};
        select(press.hit, press.extendsSelection);
        m_press = press;
    }
}

/// Pressing on one of several selected things keeps them all, so that they can be dragged together.
void PointerInput::select(const Hit& hit, bool extend) {
    Selection& selection = m_context.selection();
    const ValueId subject = subjectOf(hit);
    if (hit.isOnEdge() || hit.part == Part::Port)
        selection.selectEdge(hit.edge());
    else if (subject && extend)
        selection.toggle(subject);
    else if (subject && !selection.contains(subject))
        selection.select(subject);
    else if (!subject && !extend)
        selection.clear();
}

void PointerInput::move(const QMouseEvent& event) {
    const QPoint position = globalPosOf(event);
    if (m_press && (position - m_press->global).manhattanLength() >= dragThreshold) {
        std::unique_ptr<Gesture> gesture = gestureFor(*m_press);
        m_press.reset();
        hover({});
        if (gesture)
            m_runner.start(std::move(gesture));
    }
    if (m_runner.isRunning())
        m_runner.moveTo(position);
    else if (const Hit hit = hitAt(position); event.buttons() == Qt::NoButton)
        hover(hit, isOnOpcodeOfSelection(hit, position));
}

std::unique_ptr<Gesture> PointerInput::gestureFor(const Press& press) const {
    const Hit& hit = press.hit;
    const QPointF grip = m_context.view().toScene(press.global);
    switch (hit.part) {
    case Part::Header:
    case Part::Toggle:
    case Part::Body:
        return std::make_unique<BlockDrag>(m_context, grip);
    case Part::Line:
    case Part::Operand:
        return std::make_unique<LineDrag>(m_context, hit.line);
    case Part::Result:
        return std::make_unique<WireDrag>(m_context, hit.value);
    case Part::Successor:
    case Part::Port:
    case Part::OpenPort:
    case Part::EdgeEnd:
        return std::make_unique<EdgeDrag>(m_context, hit.edge());
    case Part::Edge:
        return nullptr;
    case Part::Nothing:
        break;
    }
    if (hit.value)
        return std::make_unique<WireDrag>(m_context, hit.value);
    return m_context.view().containsGlobal(press.global) ? std::make_unique<RubberBand>(m_context, grip) : nullptr;
}

void PointerInput::release(const QMouseEvent& event) {
    m_context.view().viewport()->setCursor(m_spaceIsDown ? Qt::OpenHandCursor : affordanceOf(m_hover).cursor);
    m_runner.finish(globalPosOf(event));
    if (const std::optional<Press> press = std::exchange(m_press, std::nullopt); press && !press->extendsSelection) {
        click(press->hit);
        if (press->asksForOpcode)
            m_opcodeTimer.start(QApplication::doubleClickInterval());
    }
}

void PointerInput::click(const Hit& hit) {
    if (m_context.selection().values().size() > 1)
        m_context.selection().select(subjectOf(hit));
    if (hit.part == Part::Operand)
        askForOperand(m_context, hit.operand());
    else if (hit.part == Part::Successor || hit.part == Part::OpenPort)
        askForSuccessor(m_context, hit.edge());
    else if (hit.part == Part::Toggle)
        m_context.setCollapsed({hit.block}, !m_context.scene().block(hit.block)->geometry().isCollapsed(),
                               Qt::TopRightCorner);
}

void PointerInput::doubleClick(const QMouseEvent& event) {
    m_opcodeTimer.stop();
    const QPoint position = globalPosOf(event);
    const Hit hit = hitAt(position);
    const bool isPlain = event.button() == Qt::LeftButton && event.modifiers() == Qt::NoModifier && !m_spaceIsDown;
    const bool isOnName =
        hit.part == Part::Header || hit.part == Part::Result || (hit.part == Part::Nothing && hit.value);
    if (isPlain && isOnName) {
        m_press.reset();
        askForName(m_context, subjectOf(hit));
    } else if (isPlain && hit.line) {
        m_press.reset();
        m_actions.code().retype(hit.line);
    } else if (isPlain && hit.part == Part::Body) {
        m_press.reset();
        m_actions.code().typeAt({hit.block});
    } else if (isPlain && hit.part == Part::Nothing && m_context.view().containsGlobal(position)) {
        m_actions.addBlockAt(m_context.view().toScene(position));
    } else if (!m_press) {
        press(event);
    }
}

bool PointerInput::isOnOpcodeOfSelection(const Hit& hit, QPoint globalPos) const {
    return hit.part == Part::Line && m_context.selection().current() == ValueId(hit.line) &&
           changeableOpcodeRect(m_context, hit.line).contains(m_context.view().toScene(globalPos));
}

void PointerInput::hover(const Hit& hit, bool isOnOpcode) {
    if (m_hover == hit && m_hoversOnOpcode == isOnOpcode)
        return;
    m_hover = hit;
    m_hoversOnOpcode = isOnOpcode;
    const Affordance affordance = isOnOpcode ? affordanceOfOpcode() : affordanceOf(hit);
    if (!m_spaceIsDown)
        m_context.view().viewport()->setCursor(affordance.cursor);
    m_context.signatureBar().setCursor(affordance.cursor);
    Q_EMIT m_context.hinted(affordance.hint);
    Q_EMIT hovered(hit);
}

void PointerInput::showMenu(const QContextMenuEvent& event) {
    if (event.reason() != QContextMenuEvent::Keyboard) {
        const Hit hit = hitAt(event.globalPos());
        select(hit, false);
        m_actions.showMenu(hit, event.globalPos());
        return;
    }
    const BlockItem* block = m_context.currentBlock();
    const ValueId current = m_context.selection().current();
    m_context.reveal(current);
    const QRectF area = m_context.scene().rectOf(current) & m_context.view().visibleArea();
    m_actions.showMenu({.part = block != nullptr ? Part::Body : Part::Nothing, .value = current},
                       m_context.view().toGlobal(area.isEmpty() ? m_context.view().visibleArea() : area).center());
}

/// Tells a line's problems, and the whole of a row that is cut off.
void PointerInput::showToolTip(QPoint globalPos) const {
    const Hit hit = hitAt(globalPos);
    QStringList lines = m_problems.messagesAbout(subjectOf(hit));
    if (const GraphScene::LinePlace line = m_context.scene().line(hit.line))
        for (const Row& row : line.listing().rows)
            if (CodePainter::isCut(row))
                lines.append(row.text);
    const QString text = lines.join(u'\n').left(toolTipLimit);
    QToolTip::showText(globalPos, text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal),
                       &m_context.view());
}

} // namespace irloom
