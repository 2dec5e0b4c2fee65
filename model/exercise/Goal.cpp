#include "model/exercise/Goal.h"

#include "model/catalogue/Catalogue.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Directives.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

bool isMisspelling(llvm::StringRef word, llvm::StringRef meant) {
    return word.edit_distance_insensitive(meant, true, 2) <= (meant.size() > 4 ? 2U : 1U);
}

llvm::Expected<Opcode> opcodeNamed(llvm::StringRef word) {
    for (const OpcodeInfo& info : catalogue()) {
        if (word == llvm::StringRef(info.name()))
            return info.opcode;
    }
    const auto near = llvm::find_if(catalogue(), [&](const auto& info) { return isMisspelling(word, info.name()); });
    return refuse("'{0}' is not an opcode.{1}", word,
                  near == catalogue().end() ? "" : sentence(" Did you mean {0}?", near->name()));
}

Goal ruleGoal(llvm::StringRef directive, OpcodeRule::Kind kind) {
    llvm::Expected<OpcodeRule> rule = OpcodeRule::parse(kind, withPlainBlanks(splitDirective(directive).second));
    if (!rule)
        return {directive.str(), Goal::Malformed{llvm::toString(rule.takeError())}};
    return {directive.str(), std::move(*rule)};
}

Goal callGoal(llvm::StringRef directive) {
    if (std::optional<Expectation> call = Expectation::parse(directive); call)
        return {directive.str(), std::move(*call)};
    return {directive.str(),
            Goal::Malformed{R"(A call is written as @gcd(12, 18) = 6, or as @main() = 0 reads "3 4" prints "7\n".)"}};
}

/// None if anything else stands among them.
std::vector<std::string> functionsIn(llvm::StringRef words) {
    const std::string names = withPlainBlanks(words);
    std::vector<std::string> functions;
    for (const Token& token : scan(names)) {
        if (token.kind == Lexeme::Global)
            functions.push_back(token.text.str());
        else if (token.kind != Lexeme::Comment && !token.is(","))
            return {};
    }
    return functions;
}

Goal refinementGoal(llvm::StringRef directive) {
    const std::vector<std::string> names = functionsIn(splitDirective(directive).second);
    if (names.size() != 2 || bareName(names[0]) == bareName(names[1]))
        return {directive.str(),
                Goal::Malformed{"Name a function and its reference, as in refines @sum @sum.reference."}};
    return {directive.str(), Refinement{names[0], names[1]}};
}

std::string describe(const OpcodeRule& rule) {
    const bool isForbidden = rule.kind == OpcodeRule::Kind::Forbid;
    std::string text = isForbidden ? "No " : "Uses ";
    for (const auto [index, opcode] : llvm::enumerate(rule.opcodes)) {
        if (index > 0)
            text += index + 1 < rule.opcodes.size() ? ", " : isForbidden ? " or " : " and ";
        text += infoOf(opcode).name();
    }
    return rule.isInLoops ? text + " in a loop" : text;
}

} // namespace

std::pair<llvm::StringRef, llvm::StringRef> splitDirective(llvm::StringRef directive) {
    const llvm::StringRef word = directive.take_while(llvm::isAlpha);
    return {word, directive.drop_front(word.size()).trim()};
}

std::vector<std::string> functionsToSolve(llvm::StringRef directive) {
    const auto [word, rest] = splitDirective(directive);
    return word == "solve" ? functionsIn(rest) : std::vector<std::string>();
}

llvm::Expected<OpcodeRule> OpcodeRule::parse(Kind kind, llvm::StringRef words) {
    llvm::SmallVector<llvm::StringRef> names;
    llvm::SplitString(words.split(';').first, names, " \t,");
    OpcodeRule rule{.kind = kind, .isInLoops = names.size() >= 2 && names.end()[-2] == "in" && names.back() == "loops"};
    for (const llvm::StringRef name : llvm::ArrayRef(names).drop_back(rule.isInLoops ? 2 : 0)) {
        if (name == "in")
            return refuse("Only 'in loops' may follow the opcodes.");
        IRLOOM_TRY(opcodeNamed(name).moveInto(rule.opcodes.emplace_back()));
    }
    if (rule.opcodes.empty())
        return refuse("Name at least one opcode, such as phi.");
    return rule;
}

std::optional<Goal> Goal::parse(llvm::StringRef directive) {
    const llvm::StringRef word = splitDirective(directive).first;
    if (word == "expect")
        return callGoal(directive);
    if (word == "refines")
        return refinementGoal(directive);
    if (word == "forbid" || word == "require")
        return ruleGoal(directive, word == "forbid" ? OpcodeRule::Kind::Forbid : OpcodeRule::Kind::Require);
    const auto malformed = [&](std::string reason) { return Goal{directive.str(), Malformed{std::move(reason)}}; };
    if (word == "solve")
        return functionsToSolve(directive).empty() ? std::optional(malformed("Name functions, as in solve @sum @mean."))
                                                   : std::nullopt;
    if (llvm::is_contained({"format", "place", "link", "title", "task"}, word))
        return std::nullopt;
    // An unknown directive may be a later version's, but a slip of the pen must not drop a goal in silence.
    for (const llvm::StringRef meant : {"expect", "forbid", "require", "refines", "solve", "title", "task"}) {
        if (isMisspelling(word, meant) || word.starts_with_insensitive(meant))
            return malformed(sentence("'{0}' is no directive. Did you mean {1}?", word, meant));
    }
    if (directive.contains('@') && directive.contains('('))
        return malformed(sentence("'{0}' is no directive. A call is checked with expect.", directive.split(' ').first));
    return std::nullopt;
}

std::string Goal::description() const {
    if (const auto* call = as<Expectation>())
        return call->text();
    if (const auto* rule = as<OpcodeRule>())
        return describe(*rule);
    if (const auto* refinement = as<Refinement>())
        return sentence("{0} refines {1}", refinement->function, refinement->reference);
    return as<Soundness>() ? "Valid and finished" : directive;
}

std::string Goal::subject() const {
    if (const auto* call = as<Expectation>())
        return call->function;
    const auto* refinement = as<Refinement>();
    return refinement ? refinement->function : "";
}

} // namespace irloom
