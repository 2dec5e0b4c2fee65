#include "model/query/Expectation.h"

#include "model/text/Directives.h"
#include "model/text/Literals.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// Takes a string in double quotes off the front of `text`.
std::optional<std::string> takeString(llvm::StringRef& text) {
    if (!text.starts_with("\""))
        return std::nullopt;
    for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"')
            return parseStringBytes(std::exchange(text, text.substr(at + 1).ltrim()).slice(1, at));
    }
    return std::nullopt;
}

/// Reads what follows the call. False if that is malformed.
bool readOutcome(llvm::StringRef text, Expectation& expectation) {
    if (text.consume_front("=")) {
        const std::size_t end = std::min(text.find("reads"), text.find("prints"));
        expectation.result = text.take_front(end).trim();
        text = text.substr(end);
        if (expectation.result.empty() || llvm::StringRef(expectation.result).contains('"'))
            return false;
    }
    std::optional<std::string> reads;
    while (!text.empty()) {
        auto* stream = text.consume_front("reads")    ? &reads
                       : text.consume_front("prints") ? &expectation.prints
                                                      : nullptr;
        if (!stream || *stream)
            return false;
        text = text.ltrim();
        *stream = takeString(text);
        if (!*stream)
            return false;
    }
    expectation.reads = reads.value_or("");
    return true;
}

} // namespace

std::optional<Expectation> Expectation::parse(llvm::StringRef written) {
    const std::string plain = withPlainBlanks(written);
    const llvm::StringRef directive = plain;
    const std::vector<Token> tokens = scan(directive);
    if (tokens.size() < 4 || !tokens[0].is("expect") || tokens[1].kind != Lexeme::Global || !tokens[2].is("("))
        return std::nullopt;
    Expectation expectation{tokens[1].text.str()};
    const char* start = tokens[2].text.end();
    int depth = 1;
    for (const Token& token : llvm::drop_begin(tokens, 3)) {
        depth += token.nesting();
        if (depth > 1 || (depth == 1 && !token.is(",")))
            continue;
        if (const auto argument = llvm::StringRef(start, token.text.begin() - start).trim();
            depth == 1 || !argument.empty())
            expectation.arguments.push_back(argument.str());
        start = token.text.end();
        if (depth == 0) {
            const llvm::StringRef rest = directive.substr(start - directive.begin()).trim();
            return readOutcome(rest, expectation) ? std::optional(expectation) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::string Expectation::call() const {
    return function + "(" + llvm::join(arguments, ", ") + ")";
}

std::string Expectation::text() const {
    return call() + (result.empty() ? "" : " = " + result) + (reads.empty() ? "" : " reads " + quotedBytes(reads)) +
           (prints ? " prints " + quotedBytes(*prints) : "");
}

bool Expectation::isMetBy(llvm::StringRef type, llvm::StringRef value) const {
    if (result.empty() || result == value)
        return true;
    if (unsigned bits = 0; type.starts_with("i") && !type.drop_front().getAsInteger(10, bits)) {
        const auto wanted = llvm::expectedToOptional(parseInteger(result, bits));
        return wanted && wanted == llvm::expectedToOptional(parseInteger(value, bits));
    }
    const llvm::fltSemantics& semantics = type == "float" ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
    const auto wanted = llvm::expectedToOptional(parseFloat(result, semantics));
    return wanted && wanted == llvm::expectedToOptional(parseFloat(value, semantics));
}

std::vector<Expectation> expectationsIn(const std::vector<std::string>& directives) {
    std::vector<Expectation> expectations;
    for (const std::string& directive : directives) {
        if (std::optional<Expectation> expectation = Expectation::parse(directive))
            expectations.push_back(std::move(*expectation));
    }
    return expectations;
}

} // namespace irloom
