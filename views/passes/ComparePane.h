#pragma once

#include "codegen/client/Comparison.h"
#include "views/passes/PassSession.h"

#include <QWidget>

#include <deque>

class QLineEdit;
class QPushButton;
class QTextBrowser;

namespace irloom {

/// Says what is proved of the passes. For the rest it runs the typed call, or else the pinned ones, before and after.
class ComparePane : public QWidget {
    Q_OBJECT

public:
    ComparePane(Editor& editor, PassSession& session, WorkerPool& pool);

    void start();

private:
    void compareNext();
    void conclude(const Comparison::Verdict& verdict);
    void reset();
    void refresh();
    bool isAllProved() const;
    QStringList proofLines() const;
    QString exampleCall() const;

    Editor& m_editor;
    PassSession& m_session;
    WorkerPool& m_pool;
    QLineEdit* m_call;
    QPushButton* m_button;
    QTextBrowser* m_report;
    /// The first is under way.
    std::deque<Expectation> m_calls;
    std::unique_ptr<Comparison> m_comparison;
    QStringList m_findings;
};

} // namespace irloom
