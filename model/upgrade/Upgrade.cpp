#include "model/upgrade/Upgrade.h"

#include "model/syntax/Parser.h"
#include "model/upgrade/Rules.h"

#include <QStringDecoder>

namespace irloom {

using namespace syntax;

namespace {

/// Each rule may rely on the repairs of those before it.
constexpr std::array rules{findColours,           findFences,          findBanners,          findTypography,
                           findPointerCalls,      findUntypedAccesses, findOldDebugInfo,     findMetadataKeywords,
                           findRenamedWords,      findOldAliases,      findPadPersonalities, findOldExchanges,
                           findUntypedAttributes, findNewerFloats,     findNewerAttributes,  findNumbersOutOfOrder,
                           findRemovedExpressions};

/// Each costs a parse.
constexpr int mostRoundsBehindErrors = 40;

std::string withLineFeeds(std::string text) {
    const std::string original = text;
    std::ranges::replace(text, '\r', '\n');
    for (const Token& token : scan(original))
        if (token.kind == Lexeme::String)
            std::ranges::copy(token.text, text.begin() + (token.text.data() - original.data()));
    return text;
}

/// Its repair replaces the whole text.
std::optional<Diagnostic> findEncoding(const std::string& bytes) {
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    const auto encoding = QStringConverter::encodingForData(view);
    if (!encoding && !hasOnlyCarriageReturns(bytes))
        return std::nullopt;
    std::string text = bytes;
    if (encoding == QStringConverter::Utf8)
        text.erase(0, 3);
    else if (encoding)
        text = QString(QStringDecoder(*encoding)(view)).toStdString();
    if (hasOnlyCarriageReturns(text))
        text = withLineFeeds(std::move(text));
    const std::string message = encoding ? sentence("The text is {0} with a byte order mark, which LLVM does not read.",
                                                    QStringConverter::nameForEncoding(*encoding))
                                         : "The lines end in a lone carriage return, so LLVM counts them as one line.";
    return finding(Code::TextForm, {1, 1}, message,
                   encoding ? "Convert to plain UTF-8" : "End the lines with line feeds",
                   {{0, bytes.size(), std::move(text)}});
}

void applyFindings(Findings findings, Upgrade& result) {
    std::vector<TextChange> changes;
    for (Diagnostic& warning : findings) {
        llvm::append_range(changes, warning.repairs.front().changes);
        result.rewrite.moveToOriginal(warning);
        result.warnings.push_back(std::move(warning));
    }
    result.rewrite.apply(std::move(changes));
}

} // namespace

Findings syntax::findBehindError(const Layout& tokens, const Diagnostic& parserError) {
    const llvm::StringRef message = parserError.llvmMessage;
    if (message.starts_with("use of undefined metadata"))
        return findMissingMetadata(tokens);
    if (message.starts_with("use of undefined value '@"))
        if (Findings findings = findUndeclaredCalls(tokens); !findings.empty())
            return findings;
    return message.starts_with("use of undefined") ? findLeftBehind(tokens, parserError)
                                                   : findUnknownDebugFields(tokens, parserError);
}

bool hasOnlyCarriageReturns(llvm::StringRef bytes) {
    return !bytes.contains('\n') && bytes.contains('\r');
}

std::optional<Upgrade> upgrade(const std::string& bytes) {
    const std::optional<Diagnostic> encoding = findEncoding(bytes);
    Upgrade result{Rewrite(encoding ? encoding->repairs.front().changes.front().replacement : bytes)};
    if (encoding)
        result.warnings.push_back(*encoding);
    // The rules would take some valid IR for old, so they stop as soon as the text parses.
    std::optional<Diagnostic> error = parserErrorOf(result.rewrite.text());
    std::optional<Layout> tokens(result.rewrite.text());
    const auto apply = [&](Findings findings) {
        if (findings.empty())
            return false;
        applyFindings(std::move(findings), result);
        tokens.emplace(result.rewrite.text());
        error = parserErrorOf(result.rewrite.text());
        return true;
    };
    for (const auto rule : rules)
        if (error)
            apply(rule(*tokens));
    for (int round = 0; error && round < mostRoundsBehindErrors && apply(findBehindError(*tokens, *error));)
        ++round;
    for (const auto rule : {findMissingElementTypes, findShortConstructorLists})
        apply(rule(*tokens));
    return result.warnings.empty() ? std::nullopt : std::optional(std::move(result));
}

std::vector<Diagnostic> findOutdated(const std::string& bytes) {
    if (std::optional<Diagnostic> encoding = findEncoding(bytes))
        return {std::move(*encoding)};
    const Layout tokens(bytes);
    for (const auto rule : rules)
        if (Findings findings = rule(tokens); !findings.empty())
            return findings;
    return {};
}

} // namespace irloom
