#pragma once

#include "views/passes/PassSession.h"

#include <QSplitter>

namespace irloom {

class GeneratedView;

/// The IR that the code generator got, and the assembly that it ends with. The cursor on a line of either lights all
/// that has the same origin, here and in the graph.
class TracePane : public QSplitter {
    Q_OBJECT

public:
    TracePane(PassSession& session, const Theme& theme);

private:
    struct Side {
        GeneratedView* view = nullptr;
        /// Of each line.
        std::vector<IrOrigin> origins;
    };

    void showFunction();
    void showLit();

    PassSession& m_session;
    Side m_ir;
    Side m_assembly;
    /// The function whose code this holds.
    std::optional<std::string> m_function;
};

} // namespace irloom
