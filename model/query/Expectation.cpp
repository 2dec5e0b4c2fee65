#include "model/query/Expectation.h"

#include "model/text/Literals.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

std::optional<Expectation> Expectation::parse(llvm::StringRef directive) {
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
            llvm::StringRef rest = directive.substr(start - directive.begin()).trim();
            const bool isWellFormed = rest.empty() || rest.consume_front("=");
            expectation.result = rest.trim();
            return isWellFormed ? std::optional(expectation) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::string Expectation::call() const {
    return function + "(" + llvm::join(arguments, ", ") + ")";
}

std::string Expectation::directive() const {
    return "expect " + call() + (result.empty() ? "" : " = " + result);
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
