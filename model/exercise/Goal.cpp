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
    return {
        directive.str(),
        Goal::Malformed{
            R"(A call is written as @gcd(12, 18) = 6, as @sort([2, 1], 2) leaves [1, 2], or as @main() = 0 reads "3 4" prints "7\n". Before it may stand worth 2 and hidden.)"}};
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

bool statesGoal(llvm::StringRef word) {
    return llvm::is_contained({"expect", "forbid", "require", "refines"}, word);
}

std::optional<Goal> plainGoal(llvm::StringRef directive) {
    const llvm::StringRef word = splitDirective(directive).first;
    if (word == "expect")
        return callGoal(directive);
    if (word == "refines")
        return refinementGoal(directive);
    if (word == "forbid" || word == "require")
        return ruleGoal(directive, word == "forbid" ? OpcodeRule::Kind::Forbid : OpcodeRule::Kind::Require);
    const auto malformed = [&](std::string reason) {
        return Goal{directive.str(), Goal::Malformed{std::move(reason)}};
    };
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
    llvm::SmallVector<llvm::StringRef> words;
    const std::string plain = withPlainBlanks(directive);
    llvm::SplitString(plain, words, " \t:=,-_0123456789");
    if (llvm::any_of(llvm::ArrayRef(words).take_front(4), statesGoal))
        return malformed(sentence("'{0}' is no directive. Only hidden and worth may stand before a goal.",
                                  directive.split(' ').first));
    if (directive.contains('@') && directive.contains('('))
        return malformed(sentence("'{0}' is no directive. A call is checked with expect.", directive.split(' ').first));
    return std::nullopt;
}

std::optional<double> pointsIn(llvm::StringRef number) {
    double points = 0;
    const bool isPlain =
        number.find_first_not_of("0123456789.") == llvm::StringRef::npos && number.split('.').second.size() <= 4;
    return isPlain && !number.empty() && number != "." && llvm::to_float(number, points) && points <= 1'000'000
               ? std::optional(points)
               : std::nullopt;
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

GoalPrefix::GoalPrefix(llvm::StringRef directive) : rest(directive) {
    while (true) {
        const auto [word, behind] = splitDirective(rest);
        if (word != "hidden" && word != "worth")
            break;
        if (word == "hidden" ? isHidden : worth.has_value())
            flaw = sentence("'{0}' is given twice.", word);
        rest = trimBlanks(behind);
        isHidden |= word == "hidden";
        if (word == "hidden")
            continue;
        const llvm::StringRef number = rest.take_while([](char each) { return llvm::isPrint(each) && each != ' '; });
        if ((worth = pointsIn(number)))
            rest = trimBlanks(rest.drop_front(number.size()));
        else
            flaw = "Points are a number from 0 to 1000000 with up to four decimals, as in worth 2.5 expect @f(1) = 2.";
    }
    written = directive.take_front(rest.begin() - directive.begin());
}

std::string pointsText(double points) {
    return llvm::StringRef(sentence("{0:F4}", points)).rtrim('0').rtrim('.').str();
}

std::optional<Goal> Goal::parse(llvm::StringRef directive) {
    const GoalPrefix prefix(directive);
    std::optional<Goal> goal = plainGoal(prefix.rest);
    if (prefix.written.empty())
        return goal;
    if (prefix.flaw || !goal)
        goal =
            Goal{{},
                 Malformed{prefix.flaw.value_or(
                     "An expect, a refines, a forbid or a require must follow hidden and worth, on the same line.")}};
    goal->directive = directive;
    goal->worth = prefix.worth.value_or(1);
    goal->isHidden = prefix.isHidden;
    return goal;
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
