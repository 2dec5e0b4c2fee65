#include "views/passes/ComparePane.h"

#include "model/core/Names.h"
#include "views/theme/ApplicationStyle.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTextBrowser>

namespace irloom {

ComparePane::ComparePane(Editor& editor, PassSession& session, WorkerPool& pool)
    : m_editor(editor), m_session(session), m_pool(pool), m_call(new QLineEdit), m_button(new QPushButton),
      m_report(new QTextBrowser) {
    m_call->setObjectName("compareCall");
    m_call->setAccessibleName(tr("Call to compare"));
    m_call->setToolTip(tr("A call such as @factorial(5). Leave it empty to compare the pinned runs"));
    m_button->setObjectName("startComparing");
    m_button->setToolTip(tr("Run the call natively before and after the passes"));
    m_report->setObjectName("compareReport");
    m_report->setAccessibleName(tr("Results of the comparison"));
    m_report->setStyleSheet("border: none; background: transparent;");
    m_report->setOpenLinks(false);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_call, 1);
    row->addWidget(m_button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 0, 0);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_report, 1);
    setFocusProxy(m_call);
    connect(m_call, &QLineEdit::returnPressed, this, &ComparePane::start);
    connect(m_button, &QPushButton::clicked, this, [this] { m_calls.empty() ? start() : reset(); });
    connect(m_report, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { m_session.goTo(link.path().toUInt()); });
    afterThemeChange(*this, [this] { refresh(); });
    connect(&session, &PassSession::resultChanged, this, &ComparePane::reset);
    connect(&session, &PassSession::judged, this, &ComparePane::refresh);
    reset();
}

void ComparePane::start() {
    reset();
    if (m_session.timeline().steps.empty() || m_session.generatesCode())
        return;
    const QString typed = m_call->text().trimmed();
    llvm::append_range(
        m_calls,
        expectationsIn(typed.isEmpty()
                           ? m_editor.snapshot().annotations().directives
                           : std::vector{((typed.startsWith('@') ? "expect " : "expect @") + typed).toStdString()}));
    if (m_calls.empty() && !(typed.isEmpty() && isAllProved()))
        m_findings << (typed.isEmpty() ? tr("No run is pinned. Type a call such as %1.")
                                       : tr("That is not a call. Write one as %1."))
                          .arg(exampleCall().toHtmlEscaped());
    compareNext();
}

void ComparePane::compareNext() {
    if (!m_calls.empty()) {
        m_comparison = std::make_unique<Comparison>(m_session.job(), m_session.result(), m_calls.front(), m_pool);
        connect(m_comparison.get(), &Comparison::concluded, this, &ComparePane::conclude);
    }
    refresh();
}

void ComparePane::conclude(const Comparison::Verdict& verdict) {
    const auto [sign, look] =
        std::array{std::pair{"✓", "same"}, std::pair{"✕", "differs"}, std::pair{"?", "undecided"}}.at(
            qToUnderlying(verdict.kind));
    QString finding = QString("<b class='%1'>%2 %3</b> &nbsp;%4")
                          .arg(look, sign, QString::fromStdString(m_calls.front().call()).toHtmlEscaped(),
                               QString::fromStdString(verdict.text).toHtmlEscaped());
    if (verdict.step)
        finding += tr(" <a href='%1'>Show the step</a>").arg(*verdict.step + 1);
    m_findings << finding;
    m_calls.pop_front();
    m_comparison.release()->deleteLater();
    compareNext();
}

void ComparePane::reset() {
    m_comparison.reset();
    m_calls.clear();
    m_findings.clear();
    const bool hasPins = !expectationsIn(m_editor.snapshot().annotations().directives).empty();
    m_call->setPlaceholderText(hasPins ? tr("The pinned runs, or type a call")
                                       : tr("A call, such as %1").arg(exampleCall()));
    refresh();
}

void ComparePane::refresh() {
    m_button->setText(m_calls.empty() ? tr("Compare") : tr("Cancel"));
    m_button->setEnabled(!m_session.timeline().steps.empty());
    QStringList lines = proofLines() + m_findings;
    if (!m_calls.empty())
        lines << tr("Comparing %1…").arg(QString::fromStdString(m_calls.front().call()).toHtmlEscaped());
    if (!m_findings.isEmpty() || !isAllProved())
        lines << tr("<font color='%1'>Comparing calls is testing, not proof: other arguments may give other "
                    "results.</font>")
                     .arg(m_editor.theme().mutedText.name());
    const Theme& theme = m_editor.theme();
    m_report->document()->setDefaultStyleSheet(
        QString(".same { color: %1; } .differs { color: %2; } .undecided { color: %3; }")
            .arg(theme.success.name(), theme.error.name(), theme.warning.name()));
    m_report->setHtml(lines.join("<br>"));
}

bool ComparePane::isAllProved() const {
    return m_session.verdictAt(m_session.timeline().steps.size() + 1) == ProofVerdict::Proved;
}

QStringList ComparePane::proofLines() const {
    const std::vector<PassStep>& steps = m_session.timeline().steps;
    if (steps.empty() || m_session.sides())
        return {};
    if (!steps.front().verdict)
        return {tr("Proving the steps…")};
    if (isAllProved())
        return {tr("<b class='same'>✓ Every step is proved.</b> A call can differ only where the original leaves its "
                   "result open, as with undefined behaviour or poison.")};
    constexpr qsizetype mostRefutations = 5;
    QStringList lines;
    for (const auto [index, step] : llvm::enumerate(steps)) {
        if (step.verdict == ProofVerdict::Refuted && lines.size() < mostRefutations)
            lines << tr("<b class='differs'>✕ %1 is refuted.</b> %2 <a href='%3'>Show the step</a>")
                         .arg(QString::fromStdString(step.pass).toHtmlEscaped(),
                              QString::fromStdString(step.reason).toHtmlEscaped(), QString::number(index + 1));
    }
    const auto count = [&](ProofVerdict verdict) { return std::ranges::count(steps, verdict, &PassStep::verdict); };
    lines << tr("Steps proved: %1 of %2.").arg(count(ProofVerdict::Proved)).arg(steps.size());
    if (const auto open = count(ProofVerdict::Bounded) + count(ProofVerdict::Unknown); open > 0)
        lines.back() += tr(" For %1 there is no proof either way, and Compare can test calls.").arg(open);
    return lines;
}

QString ComparePane::exampleCall() const {
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    if (!function)
        return "@f(1, 2)";
    Expectation call{nameOf(*function)};
    for (const llvm::Argument& argument : function->args())
        call.arguments.push_back(argument.getType()->isPointerTy() ? "[1, 2]"
                                                                   : std::to_string(argument.getArgNo() + 1));
    return QString::fromStdString(call.call());
}

} // namespace irloom
