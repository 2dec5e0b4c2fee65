#pragma once

#include "model/core/Refusal.h"
#include "model/syntax/Layout.h"

namespace irloom::syntax {

/// Warnings, each with one certain repair. Those of one rule do not overlap.
using Findings = std::vector<Diagnostic>;

// What terminals, slides and web pages do to a text.
Findings findColours(const Layout& tokens);
Findings findFences(const Layout& tokens);
Findings findBanners(const Layout& tokens);
Findings findTypography(const Layout& tokens);

// What an older LLVM wrote.
Findings findPointerCalls(const Layout& tokens);
Findings findUntypedAccesses(const Layout& tokens);
Findings findOldDebugInfo(const Layout& tokens);
Findings findMetadataKeywords(const Layout& tokens);
Findings findRenamedWords(const Layout& tokens);
Findings findOldAliases(const Layout& tokens);
Findings findPadPersonalities(const Layout& tokens);
Findings findOldExchanges(const Layout& tokens);
Findings findUntypedAttributes(const Layout& tokens);
Findings findNumbersOutOfOrder(const Layout& tokens);
Findings findRemovedExpressions(const Layout& tokens);

// The same, for what parses and then does not verify.
Findings findMissingElementTypes(const Layout& tokens);
Findings findShortConstructorLists(const Layout& tokens);

// What a newer LLVM writes.
Findings findNewerFloats(const Layout& tokens);
Findings findNewerAttributes(const Layout& tokens);

/// What only the parser's error tells from a real mistake: names that nothing defines, and fields of debug info.
Findings findBehindError(const Layout& tokens, const Diagnostic& parserError);
Findings findUndeclaredCalls(const Layout& tokens);
Findings findLeftBehind(const Layout& tokens, const Diagnostic& parserError);
Findings findMissingMetadata(const Layout& tokens);
Findings findUnknownDebugFields(const Layout& tokens, const Diagnostic& parserError);

/// Whether the text is functions cut from a module: it defines no variable, and has a banner or lacks its attributes.
bool isDump(const Layout& tokens);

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
