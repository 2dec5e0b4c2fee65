#include "model/core/NearNames.h"
#include "model/syntax/Failure.h"

#include <llvm/IR/Instruction.h>

namespace irloom::syntax {
namespace {

/// The labels of the blocks whose phis expect control to come from `label`.
std::vector<std::string> blocksExpecting(const Failure& failure, llvm::StringRef label) {
    std::vector<std::string> labels;
    for (const Index at : failure.mentionsOf(label)) {
        const Statement* user = failure.function->statementAt(at);
        if (!user || !failure.tokens[user->opcode].is("phi"))
            continue;
        const Statement& first = failure.function->body[user->block];
        if (const std::string name = referenceTo(failure.tokens[first.begin]);
            first.isLabel && !llvm::is_contained(labels, name))
            labels.push_back(name);
    }
    return labels;
}

/// Falling into the next block is no guess if that is the only way in or on. It is one from `then` into `else`.
std::vector<Repair> branchesFrom(const Failure& failure, const Statement& last, llvm::StringRef label) {
    std::vector<std::string> targets = blocksExpecting(failure, label);
    bool isCertain = targets.size() == 1;
    if (targets.empty() && failure.token().kind == Lexeme::Label) {
        targets = {referenceTo(failure.token())};
        isCertain = last.block == 0 || last.isLabel || failure.mentionsOf(targets.front()).empty() ||
                    failure.function->body[failure.function->body.back().block].begin == failure.at;
    }
    std::vector<Repair> repairs;
    for (const std::string& target : targets)
        repairs.push_back(
            {"Add br label " + target, isCertain, {failure.tokens.lineAfter(failure.at - 1, "br label " + target)}});
    return repairs;
}

Repair returnFrom(const Failure& failure, const Statement& last) {
    const Layout& tokens = failure.tokens;
    const llvm::StringRef type = tokens.spelling(failure.function->returnType);
    std::string line = "ret void";
    if (type != "void") {
        const bool fits = last.hasResult && tokens.spelling(tokens.firstType({last.opcode, last.end})) == type;
        line = sentence("ret {0} {1}", type,
                        fits                  ? tokens[last.begin].text
                        : isIntegerType(type) ? "0"
                                              : "zeroinitializer");
    }
    return {"Add " + line, type == "void", {tokens.lineAfter(failure.at - 1, line)}};
}

Explanation missingTerminator(const Failure& failure) {
    const Statement* last = failure.function->statementAt(failure.at - 1);
    if (!last)
        return std::nullopt;
    const Statement& first = failure.function->body[last->block];
    const std::string label = first.isLabel ? referenceTo(failure.tokens[first.begin]) : "This block";
    Diagnostic problem = failure.problem(
        Code::MissingTerminator, sentence("{0} ends without saying where control goes next. Blocks never fall through: "
                                          "each ends with a terminator such as br or ret.",
                                          label));
    problem.location = failure.tokens.locationOf(last->begin);
    problem.related = {failure.related(failure.at, "The block is over here.")};
    problem.repairs = branchesFrom(failure, *last, label);
    if (problem.repairs.empty())
        problem.repairs = {returnFrom(failure, *last)};
    return problem;
}

std::vector<std::string> opcodesLike(llvm::StringRef word) {
    static const llvm::StringMap<std::vector<std::string>> borrowed{{"div", {"sdiv", "udiv", "fdiv"}},
                                                                    {"mod", {"srem", "urem"}},
                                                                    {"rem", {"srem", "urem", "frem"}},
                                                                    {"shr", {"ashr", "lshr"}},
                                                                    {"cmp", {"icmp", "fcmp"}},
                                                                    {"return", {"ret"}},
                                                                    {"jmp", {"br"}},
                                                                    {"goto", {"br"}},
                                                                    {"branch", {"br"}},
                                                                    {"gep", {"getelementptr"}}};
    if (const auto found = borrowed.find(word); found != borrowed.end())
        return found->second;
    std::vector<std::string> opcodes;
    for (unsigned code = llvm::Instruction::TermOpsBegin; code < llvm::Instruction::OtherOpsEnd; ++code)
        opcodes.emplace_back(llvm::Instruction::getOpcodeName(code));
    return nearNames(word, opcodes);
}

Diagnostic unknownOpcode(const Failure& failure) {
    const llvm::StringRef word = failure.token().text;
    if (failure.tokens[failure.at + 1].is("=")) {
        Diagnostic problem =
            failure.problem(Code::Syntax, sentence("The name of a result begins with %, as in %{0}.", word));
        problem.repairs = {{"Write %" + word.str(), true, {failure.tokens.replace(failure.at, "%" + word.str())}}};
        return problem;
    }
    const std::vector<std::string> near = opcodesLike(word);
    Diagnostic problem = failure.problem(
        Code::UnknownOpcode, sentence("There is no instruction '{0}'.{1}", word,
                                      near.empty() ? "" : " Did you mean " + llvm::join(near, " or ") + "?"));
    for (const std::string& opcode : near)
        problem.repairs.push_back(
            {"Write " + opcode, word.equals_insensitive(opcode), {failure.tokens.replace(failure.at, opcode)}});
    return problem;
}

} // namespace

Explanation explainBlocks(const Failure& failure) {
    if (failure.message != "expected instruction opcode" &&
        !failure.message.starts_with("found end of file when expecting more"))
        return std::nullopt;
    const Token& token = failure.token();
    if (!token || token.is("define") || token.is("declare"))
        return failure.problem(Code::Syntax, "The function above is still open here: it needs a closing }.");
    if (failure.function && (token.kind == Lexeme::Label || token.is("}")))
        return missingTerminator(failure);
    if (failure.tokens[failure.at - 1].is("=") && (token.kind != Lexeme::Word || token.isTypeWord()))
        return failure.problem(Code::UnknownOpcode,
                               sentence("IR has no plain assignment: an instruction must follow the =. "
                                        "Write the value itself wherever {0} is used.",
                                        failure.tokens[failure.at - 2].text));
    return token.kind == Lexeme::Word ? Explanation(unknownOpcode(failure)) : std::nullopt;
}

} // namespace irloom::syntax
