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

/// Takes lists and strings off the front of `text`, with any commas between them. None if one is malformed.
std::vector<std::string> takeArrays(llvm::StringRef& text) {
    std::vector<std::string> arrays;
    do {
        const llvm::StringRef start = text = text.ltrim();
        if (!takeString(text)) {
            const llvm::StringRef list =
                text.drop_while([](char each) { return llvm::isAlnum(each) || each == '_'; }).ltrim();
            if (!list.starts_with("[") || !list.contains(']') || list.find('[', 1) < list.find(']'))
                return {};
            text = list.substr(list.find(']') + 1).ltrim();
        }
        arrays.push_back(start.drop_back(text.size()).rtrim().str());
    } while (text.consume_front(",") || !(text.empty() || text.starts_with("reads") || text.starts_with("prints")));
    return arrays;
}

/// Such as `6 hidden` or `0 leves [1]`.
bool hasWordsAfterNumber(llvm::StringRef result) {
    const auto [number, rest] = llvm::getToken(result.ltrim('-'));
    return !rest.empty() && llvm::isDigit(number.front());
}

/// Reads what follows the call. False if that is malformed.
bool readOutcome(llvm::StringRef text, Expectation& expectation) {
    if (text.consume_front("=")) {
        const std::size_t end =
            std::min({text.find("reads"), text.find("prints"), text.find(" leaves"), text.find("\tleaves")});
        expectation.result = text.take_front(end).trim();
        text = text.substr(end).ltrim();
        if (expectation.result.empty() || llvm::StringRef(expectation.result).contains('"') ||
            hasWordsAfterNumber(expectation.result))
            return false;
    }
    std::optional<std::string> reads;
    while (!text.empty()) {
        if (expectation.leaves.empty() && text.consume_front("leaves")) {
            expectation.leaves = takeArrays(text);
            if (expectation.leaves.empty())
                return false;
            continue;
        }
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
    return call() + (result.empty() ? "" : " = " + result) +
           (leaves.empty() ? "" : " leaves " + llvm::join(leaves, ", ")) +
           (reads.empty() ? "" : " reads " + quotedBytes(reads)) + (prints ? " prints " + quotedBytes(*prints) : "");
}

bool Expectation::isMetBy(llvm::StringRef type, llvm::StringRef value) const {
    return result.empty() || isSameValue(type, result, value);
}

bool isSameValue(llvm::StringRef type, llvm::StringRef written, llvm::StringRef value) {
    if (written == value)
        return true;
    if (unsigned bits = 0; type.starts_with("i") && !type.drop_front().getAsInteger(10, bits)) {
        const auto wanted = llvm::expectedToOptional(parseInteger(written, bits));
        return wanted && wanted == llvm::expectedToOptional(parseInteger(value, bits));
    }
    const llvm::fltSemantics& semantics = type == "float" ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
    const auto wanted = llvm::expectedToOptional(parseFloat(written, semantics));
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
