#pragma once

#include "model/core/Refusal.h"
#include "model/syntax/Layout.h"

namespace irloom::syntax {

/// Warnings, each with one certain repair. Those of one rule do not overlap.
using Findings = std::vector<Diagnostic>;

Findings findFences(const Layout& tokens);
Findings findTypography(const Layout& tokens);
Findings findPointerCalls(const Layout& tokens);
Findings findUntypedAccesses(const Layout& tokens);
Findings findMetadataKeywords(const Layout& tokens);
Findings findNumbersOutOfOrder(const Layout& tokens);
Findings findRemovedExpressions(const Layout& tokens);
Findings findUndeclaredCalls(const Layout& tokens);

/// Empty unless a constant expression that LLVM no longer has begins at the token.
llvm::StringRef versionThatRemovedExpression(const Tokens& tokens, Index at);

inline Diagnostic finding(Code code, Location location, std::string message, std::string title,
                          std::vector<TextChange> changes) {
    return {.severity = Severity::Warning,
            .code = code,
            .message = std::move(message),
            .location = location,
            .repairs = {{std::move(title), true, std::move(changes)}}};
}

} // namespace irloom::syntax
