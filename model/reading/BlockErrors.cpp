#include "model/core/NearNames.h"
#include "model/reading/Failure.h"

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

/// The labels, past the first block, that no terminator names.
std::vector<std::string> unreachedBlocks(const Failure& failure) {
    llvm::StringSet<> reached;
    for (const Index at : failure.function->indices())
        if (failure.tokens[at].is("label"))
            reached.insert(failure.tokens[at + 1].text);
    std::vector<std::string> labels;
    for (const Statement& each : llvm::drop_begin(failure.function->body))
        if (std::string name = referenceTo(failure.tokens[each.begin]); each.isLabel && !reached.contains(name))
            labels.push_back(std::move(name));
    return labels;
}

/// Whether something is left over that a lost terminator would have used: a value, a condition or another block.
bool suggestsOtherEnding(const Failure& failure, const Statement& last, llvm::StringRef target) {
    const Run block{failure.function->body[last.block].begin, last.end};
    const auto isLeftOver = [&](Index value) { return block.contains(value) || failure.isCondition(value); };
    const auto isOwnCondition = [&](Index value) {
        return block.contains(value) && failure.tokens[value].kind == Lexeme::Local && failure.isCondition(value);
    };
    return llvm::any_of(failure.unusedValues(), isLeftOver) ||
           llvm::any_of(failure.tokens.definitionsIn(*failure.function), isOwnCondition) ||
           llvm::any_of(unreachedBlocks(failure), [&](const std::string& label) { return label != target; });
}

/// Whether the next block has no other way in, and uses what this one computes.
bool isContinuedBelow(const Failure& failure, const Statement& last) {
    const Layout& tokens = failure.tokens;
    const std::span<const Statement> body = failure.function->body;
    const std::size_t next = (&last - body.data()) + 1;
    llvm::StringSet<> computed;
    for (const Statement& each : body.subspan(last.block, next - last.block))
        if (each.hasResult && !tokens[each.opcode].is("alloca"))
            computed.insert(tokens[each.begin].text);
    const auto usesComputed = [&](const Statement& each) {
        return each.block == next &&
               llvm::any_of(each.indices(), [&](Index at) { return computed.contains(tokens[at].text); });
    };
    return failure.mentionsOf(referenceTo(failure.token())).empty() && llvm::any_of(body, usesComputed);
}

/// That a block stands next in the text is no evidence: a `then` stands above its `else`, and a loop above its exit.
std::vector<Repair> branchesFrom(const Failure& failure, const Statement& last, llvm::StringRef label) {
    std::vector<std::string> targets = blocksExpecting(failure, label);
    bool isEvident = targets.size() == 1;
    if (targets.empty() && failure.token().kind == Lexeme::Label) {
        targets = {referenceTo(failure.token())};
        isEvident = isContinuedBelow(failure, last);
    }
    const bool isCertain = isEvident && !suggestsOtherEnding(failure, last, targets.front());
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
    const bool isOnlyBlock = last.block == 0 && failure.token().is("}");
    return {"Add " + line, type == "void" && isOnlyBlock, {tokens.lineAfter(failure.at - 1, line)}};
}

Diagnostic codeBelowTerminator(const Failure& failure, const Statement& first, const Statement& last) {
    const Statement& ending = *std::prev(&first);
    Diagnostic problem = failure.problem(
        Code::SurplusTerminator,
        sentence("The {0} above already ends its block, so this {1} can never run. Move it above the {0}, or begin a "
                 "block for it with a label.",
                 failure.tokens[ending.opcode].text, failure.tokens[first.opcode].text));
    problem.location = failure.tokens.locationOf(first.begin);
    problem.related = {failure.related(ending.begin, "The block is over here.")};
    problem.repairs = {{"Delete the dead code", false, {failure.tokens.remove({first.begin, last.end})}}};
    return problem;
}

Explanation missingTerminator(const Failure& failure) {
    const Statement* last = failure.function->statementAt(failure.at - 1);
    if (!last)
        return std::nullopt;
    const Statement& first = failure.function->body[last->block];
    if (!first.isLabel && last->block > 0)
        return codeBelowTerminator(failure, first, *last);
    const std::string label = first.isLabel ? referenceTo(failure.tokens[first.begin]) : "This block";
    Diagnostic problem = failure.problem(
        Code::MissingTerminator, sentence("{0} ends without saying where control goes next. Blocks never fall through: "
                                          "each ends with a terminator such as br or ret.",
                                          label));
    problem.location = failure.tokens.locationOf(last->begin);
    problem.related = {failure.related(failure.at, "The block is over here.")};
    problem.repairs = branchesFrom(failure, *last, label);
    if (llvm::none_of(problem.repairs, std::mem_fn(&Repair::isCertain)))
        problem.repairs.push_back(returnFrom(failure, *last));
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
