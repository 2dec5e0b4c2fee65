#include "views/passes/TimelinePane.h"

#include "views/passes/ComparePane.h"
#include "views/passes/DifferenceList.h"
#include "views/passes/StepList.h"
#include "views/passes/StepNotes.h"
#include "views/passes/TracePane.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace irloom {

namespace {

/// More, or longer lines, would keep the window waiting.
constexpr qsizetype mostPrintedBytes = 1 << 19;
constexpr qsizetype longestPrintedLine = 2000;

QString printedTextOf(const PipelineResult& result) {
    const qsizetype size = std::min<qsizetype>(std::ssize(result.printed), mostPrintedBytes);
    QStringList lines = QString::fromUtf8(result.printed.data(), size).split('\n');
    for (QString& line : lines) {
        if (line.size() > longestPrintedLine)
            line = line.left(longestPrintedLine) + "…";
    }
    if (size < std::ssize(result.printed))
        lines << TimelinePane::tr("… The passes printed more. irloom passes shows it.");
    return lines.join('\n');
}

} // namespace

QCheckBox* checkBoxFor(QAction& action, const QString& text) {
    auto* box = new QCheckBox(text);
    box->setObjectName(action.objectName());
    box->setToolTip(action.toolTip());
    QObject::connect(box, &QCheckBox::toggled, &action, &QAction::setChecked);
    QObject::connect(&action, &QAction::toggled, box, &QCheckBox::setChecked);
    return box;
}

TimelinePane::TimelinePane(Editor& editor, PassSession& session, const PassActions& actions)
    : QSplitter(Qt::Vertical), m_session(session) {
    setHandleWidth(1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    addWidget(m_steps = makeSteps(actions, editor.theme()));
    addWidget(m_differences = new DifferenceList(session));
    addWidget(m_tabs = makeTabs(editor, actions));
    connect(&session, &PassSession::resultChanged, this, &TimelinePane::refresh);
    refresh();
    setSizes({1300, 1300, 1000});
}

QWidget* TimelinePane::makeSteps(const PassActions& actions, const Theme& theme) {
    auto* list = new StepList(m_session, theme);
    auto* search = new QLineEdit;
    search->setObjectName("searchSteps");
    search->setPlaceholderText(tr("Search the steps"));
    search->setAccessibleName(search->placeholderText());
    search->setToolTip(tr("List only the steps whose pass or function has this in its name"));
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, list, &StepList::search);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(search, 1);
    row->addWidget(checkBoxFor(actions.listAll(), tr("All functions")));
    auto* steps = new QWidget;
    auto* column = new QVBoxLayout(steps);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(row);
    column->addWidget(list, 1);
    return steps;
}

QTabWidget* TimelinePane::makeTabs(Editor& editor, const PassActions& actions) {
    auto* compare = new ComparePane(editor, m_session, m_session.pool());
    m_printed = new QPlainTextEdit;
    m_printed->setObjectName("passPrinted");
    m_printed->setAccessibleName(tr("What the passes printed"));
    m_printed->setReadOnly(true);
    m_printed->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_printed->setFont(editor.theme().codeFont);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("passTabs");
    tabs->setStyleSheet("QTabBar::tab { padding: 2px 10px; }");
    tabs->addTab(new StepNotes(m_session, editor.theme()), tr("Remarks"));
    tabs->addTab(compare, tr("Compare"));
    tabs->addTab(m_printed, tr("Printed"));
    tabs->addTab(m_trace = new TracePane(m_session, editor.theme()), tr("IR and assembly"));
    connect(&actions.compare(), &QAction::triggered, this, [tabs, compare] {
        tabs->setCurrentWidget(compare);
        compare->setFocus();
        compare->start();
    });
    return tabs;
}

void TimelinePane::refresh() {
    const PipelineResult& result = m_session.result();
    const bool hasPrinted = !result.printed.empty();
    const bool isOfOnePipeline = m_session.hasTimeline() && !m_session.sides();
    const bool generatesCode = m_session.generatesCode();
    const bool hasSteps = !result.timeline.steps.empty();
    m_steps->setVisible(isOfOnePipeline && hasSteps);
    m_differences->setVisible(m_session.sides() && hasSteps);
    m_printed->setPlainText(printedTextOf(result));
    // Of the tabs, in order.
    const std::array isWanted{isOfOnePipeline || (m_session.sides() && hasSteps), isOfOnePipeline && !generatesCode,
                              hasPrinted, generatesCode};
    const bool isAnyWanted = llvm::is_contained(isWanted, true);
    m_tabs->setVisible(isAnyWanted);
    if (!isAnyWanted)
        return;
    const int current = hasPrinted                            ? m_tabs->indexOf(m_printed)
                        : generatesCode                       ? m_tabs->indexOf(m_trace)
                        : isWanted.at(m_tabs->currentIndex()) ? m_tabs->currentIndex()
                                                              : 0;
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->setTabVisible(tab, isWanted.at(tab));
    m_tabs->setCurrentIndex(current);
    if (std::exchange(m_hasRoomForTrace, generatesCode) != generatesCode)
        setSizes({1300, 1300, generatesCode ? 2400 : 1000});
}

void TimelinePane::resizeEvent(QResizeEvent* event) {
    constexpr int leastWidthForTwo = 640;
    setOrientation(width() >= leastWidthForTwo && width() > height() ? Qt::Horizontal : Qt::Vertical);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QSplitter::resizeEvent(event);
}

} // namespace irloom
