#include "model/syntax/FloatText.h"
#include "model/upgrade/Rules.h"

#include <llvm/Support/Regex.h>

namespace irloom::syntax {
namespace {

using llvm::APFloat;

struct FloatLiteral {
    APFloat value;
    Index end = 0;
};

/// `+inf`, `-qnan`, `+nan(0x1)` and `+snan(0x1)`.
std::optional<FloatLiteral> namedFloat(const Layout& tokens, Index at, const llvm::fltSemantics& semantics) {
    const bool isNegative = tokens[at].text.starts_with("-");
    if (!isNegative && !tokens[at].is("+"))
        return std::nullopt;
    const Index word = isNegative ? at : at + 1;
    const llvm::StringRef name = tokens[word].text.substr(isNegative ? 1 : 0);
    if (name == "inf" || name == "qnan")
        return FloatLiteral{
            name == "inf" ? APFloat::getInf(semantics, isNegative) : APFloat::getQNaN(semantics, isNegative), word + 1};
    llvm::APInt payload;
    if ((name != "nan" && name != "snan") || !tokens[word + 1].is("(") ||
        tokens[word + 2].text.getAsInteger(0, payload))
        return std::nullopt;
    return FloatLiteral{name == "nan" ? APFloat::getQNaN(semantics, isNegative, &payload)
                                      : APFloat::getSNaN(semantics, isNegative, &payload),
                        tokens.after(word + 1)};
}

/// `0x1.8p+1`, or a decimal as LLVM prints one and LLVM 22 refuses it. A hand-written `0.1` is a mistake to explain.
std::optional<APFloat> roundedFloat(llvm::StringRef text, const llvm::fltSemantics& semantics) {
    static const llvm::Regex hexadecimal("^[-+]?0x[0-9a-fA-F]+\\.[0-9a-fA-F]*[pP][-+]?[0-9]+$");
    static const llvm::Regex printed("^-?[0-9]\\.[0-9]{6,}e[-+][0-9]{2,}$");
    const bool isDecimal = printed.match(text);
    if (!isDecimal && !hexadecimal.match(text))
        return std::nullopt;
    APFloat value(semantics);
    const auto status = llvm::expectedToOptional(value.convertFromString(text, APFloat::rmNearestTiesToEven));
    if (!status || !value.isFinite() || (value.isZero() && *status != APFloat::opOK))
        return std::nullopt;
    const unsigned bits = APFloat::getSizeInBits(semantics);
    const bool isReadToday = isDecimal && (bits == 64 || (bits < 64 && *status == APFloat::opOK));
    return isReadToday ? std::nullopt : std::optional(value);
}

std::optional<FloatLiteral> newerFloat(const Layout& tokens, Index at, const llvm::fltSemantics& semantics) {
    llvm::StringRef text = tokens[at].text;
    const unsigned width = APFloat::getSizeInBits(semantics);
    if (llvm::APInt bits; text.consume_front("f0x") && text.size() * 4 == width && !text.getAsInteger(16, bits))
        return FloatLiteral{APFloat(semantics, bits.zextOrTrunc(width)), at + 1};
    if (const auto value =
            tokens[at].kind == Lexeme::Number && text.contains('.') ? roundedFloat(text, semantics) : std::nullopt)
        return FloatLiteral{*value, at + 1};
    return namedFloat(tokens, at, semantics);
}

/// `denormal_fpenv(preservesign|ieee, float: dynamic)` as the attributes that it replaced.
std::string denormalAttributes(const Layout& tokens, Index open) {
    std::vector<std::string> attributes;
    for (Run part : tokens.split(tokens.inside(open))) {
        const bool isForFloat = tokens[part.begin].is("float:");
        part.begin += isForFloat ? 1 : 0;
        const auto mode = [&](Index at) {
            return tokens[at].is("preservesign")   ? "preserve-sign"
                   : tokens[at].is("positivezero") ? "positive-zero"
                                                   : tokens[at].text;
        };
        attributes.push_back(sentence(R"("denormal-fp-math{0}"="{1},{2}")", isForFloat ? "-f32" : "", mode(part.begin),
                                      mode(part.end - 1)));
    }
    return llvm::join(attributes, " ");
}

std::optional<TextChange> olderAttribute(const Layout& tokens, Index at) {
    const Token& token = tokens[at];
    const bool hasArguments = tokens[at + 1].is("(");
    if (token.is("target_mem:") && (tokens[at - 1].is("(") || tokens[at - 1].is(",")))
        return tokens.replace({at, at + 2}, sentence("target_mem0: {0}, target_mem1: {0}", tokens[at + 1].text));
    if (token.is("denormal_fpenv") && hasArguments)
        return tokens.replace({at, tokens.after(at + 1)}, denormalAttributes(tokens, at + 1));
    if (token.is("nooutline"))
        return tokens.replace(at, "\"nooutline\"");
    // The rest only guide optimisations.
    if ((token.is("dead_on_return") || token.is("prefalign")) && hasArguments)
        return tokens.remove({at, tokens.after(at + 1)});
    if (token.is("noipa") || token.is("flatten"))
        return tokens.replace(at, "\"" + token.text.str() + "\"");
    return std::nullopt;
}

} // namespace

Findings findNewerFloats(const Layout& tokens) {
    Findings findings;
    const llvm::fltSemantics* semantics = nullptr;
    for (const Index at : tokens.all().indices()) {
        if (tokens[at].kind == Lexeme::Word && floatSemanticsOf(tokens[at].text))
            semantics = floatSemanticsOf(tokens[at].text);
        if (const std::optional<FloatLiteral> literal = semantics ? newerFloat(tokens, at, *semantics) : std::nullopt) {
            const std::string bits = spellFloat(literal->value);
            findings.push_back(finding(
                Code::OldSyntax, tokens.locationOf(at),
                sentence("{0} is a floating-point constant as LLVM 23 writes it.", tokens.spelling({at, literal->end})),
                "Write its bits, " + bits, {tokens.replace({at, literal->end}, bits)}));
        }
    }
    return findings;
}

Findings findNewerAttributes(const Layout& tokens) {
    Findings findings;
    for (const Index at : tokens.all().indices())
        if (const std::optional<TextChange> change = olderAttribute(tokens, at))
            findings.push_back(finding(Code::OldSyntax, tokens.locationOf(at),
                                       sentence("This is {0} as LLVM 23 writes it.", tokens[at].text.rtrim(':')),
                                       change->replacement.empty() ? "Remove it" : "Write " + change->replacement,
                                       {*change}));
    return findings;
}

} // namespace irloom::syntax
