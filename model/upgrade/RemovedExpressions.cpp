#include "model/core/Names.h"
#include "model/upgrade/Rules.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom::syntax {
namespace {

struct Expression {
    /// Empty if LLVM still has it.
    llvm::StringRef removedIn;
    /// Whether the instruction writes one type for both operands.
    bool isBinary = false;
};

const llvm::StringMap<Expression>& expressions() {
    static const llvm::StringMap<Expression> table{
        {"udiv", {"15", true}}, {"sdiv", {"15", true}},   {"urem", {"15", true}},  {"srem", {"15", true}},
        {"fadd", {"15", true}}, {"fsub", {"15", true}},   {"fmul", {"15", true}},  {"fdiv", {"15", true}},
        {"frem", {"15", true}}, {"extractvalue", {"15"}}, {"insertvalue", {"15"}}, {"fneg", {"16"}},
        {"select", {"17"}},     {"and", {"18", true}},    {"or", {"18", true}},    {"lshr", {"18", true}},
        {"ashr", {"18", true}}, {"zext", {"18"}},         {"sext", {"18"}},        {"fptrunc", {"18"}},
        {"fpext", {"18"}},      {"fptoui", {"18"}},       {"fptosi", {"18"}},      {"uitofp", {"18"}},
        {"sitofp", {"18"}},     {"icmp", {"19", true}},   {"fcmp", {"19", true}},  {"shl", {"19", true}},
        {"mul", {"21", true}},  {"add", {"", true}},      {"sub", {"", true}},     {"xor", {"", true}},
        {"trunc", {}},          {"ptrtoint", {}},         {"inttoptr", {}},        {"bitcast", {}},
        {"addrspacecast", {}},  {"getelementptr", {}}};
    return table;
}

/// The opening bracket of the constant expression that begins at the token.
std::optional<Index> bracketOf(const Tokens& tokens, Index at) {
    if (tokens[at].kind != Lexeme::Word || !expressions().contains(tokens[at].text))
        return std::nullopt;
    Index open = at + 1;
    while (open < at + 4 && tokens[open].kind == Lexeme::Word && !tokens[open].isTypeWord() &&
           !tokens[open].is("target"))
        ++open;
    return tokens[open].is("(") && tokens.after(open) > open + 1 ? std::optional(open) : std::nullopt;
}

/// Writes a constant expression as instructions, operands first.
class Lowering {
public:
    explicit Lowering(const Tokens& tokens) : m_tokens(tokens) {}

    /// Returns the name of the result.
    std::string lower(Index at, Index open, unsigned depth = 0) {
        std::vector<Run> parts = m_tokens.split(m_tokens.inside(open));
        if (expressions().lookup(m_tokens[at].text).isBinary && parts.size() == 2)
            parts[1].begin = m_tokens.afterType(parts[1].begin);
        std::vector<std::string> operands;
        for (const Run part : parts)
            operands.push_back(operand(part, depth));
        std::string name = m_tokens.freshName(m_tokens[at].text);
        m_lines.push_back(sentence("{0} = {1} {2}", name, m_tokens.spelling({at, open}), llvm::join(operands, ", ")));
        return name;
    }

    std::string instructions() const { return llvm::join(m_lines, m_tokens.newline().str() + "  "); }

private:
    static constexpr unsigned deepest = 64;

    std::string operand(Run run, unsigned depth) {
        for (Index at = run.begin; at < run.end && depth < deepest; at = m_tokens.after(at))
            if (const std::optional<Index> open = bracketOf(m_tokens, at))
                return llvm::StringRef(sentence("{0} {1} {2}", m_tokens.spelling({run.begin, at}),
                                                lower(at, *open, depth + 1),
                                                m_tokens.spelling({m_tokens.after(*open), run.end})))
                    .trim()
                    .str();
        return m_tokens.spelling(run).str();
    }

    const Tokens& m_tokens;
    std::vector<std::string> m_lines;
};

/// The value of the last instruction, unless it depends on the module or its data layout.
std::optional<std::string> fold(const std::string& instructions) {
    const llvm::StringRef text = instructions;
    if (text.contains("getelementptr") || text.contains("ptrtoint") || text.contains("inttoptr") ||
        (text.contains("bitcast") && text.contains('<')))
        return std::nullopt;
    llvm::LLVMContext context;
    llvm::SMDiagnostic error;
    const auto module =
        llvm::parseAssemblyString("define void @f() {\n" + instructions + "\nret void\n}", error, context);
    if (!module)
        return std::nullopt;
    llvm::Constant* value = nullptr;
    for (llvm::Instruction& instruction : llvm::drop_end(module->getFunction("f")->front())) {
        value = llvm::ConstantFoldInstruction(&instruction, module->getDataLayout());
        if (!value || llvm::isa<llvm::ConstantExpr>(value))
            return std::nullopt;
        instruction.replaceAllUsesWith(value);
    }
    return value ? std::optional(nameOf(*value)) : std::nullopt;
}

bool mayTrap(const Layout& tokens, Run expression) {
    return llvm::any_of(expression.indices(), [&](Index at) {
        return llvm::is_contained<llvm::StringRef>({"udiv", "sdiv", "urem", "srem"}, tokens[at].text);
    });
}

/// The branch that ends the block, if it leads only one way.
std::optional<Index> plainBranchOf(const Layout& tokens, const FunctionText& function, const Token& block) {
    for (const Statement& each : function.body)
        if (each.isTerminator && referenceTo(tokens[function.body[each.block].begin]) == block.text &&
            function.body[each.block].isLabel && tokens[each.opcode].is("br") && tokens[each.opcode + 1].is("label"))
            return each.begin;
    return std::nullopt;
}

/// Where instructions can go that compute an operand. Nothing may come before a phi, so theirs go in the first block,
/// unless they may trap: those must run only when their edge is taken.
std::optional<Index> placeForInstructions(const Layout& tokens, Run operand) {
    const FunctionText* function = tokens.functionAt(operand.begin);
    const Statement* user = function ? function->statementAt(operand.begin) : nullptr;
    if (!user)
        return std::nullopt;
    if (!tokens[user->opcode].is("phi"))
        return user->begin;
    return mayTrap(tokens, operand) ? plainBranchOf(tokens, *function, tokens[operand.end + 1])
                                    : llvm::find_if_not(function->body, std::mem_fn(&Statement::isLabel))->begin;
}

std::optional<Diagnostic> rewrite(const Layout& tokens, Run run, Index open) {
    const auto indices = run.indices();
    const auto removed =
        llvm::find_if(indices, [&](Index at) { return !versionThatRemovedExpression(tokens, at).empty(); });
    if (removed == indices.end())
        return std::nullopt;
    const std::string message = sentence("LLVM {0} removed {1} as a constant expression.",
                                         versionThatRemovedExpression(tokens, *removed), tokens[*removed].text);
    Lowering lowering(tokens);
    const std::string name = lowering.lower(run.begin, open);
    if (const std::optional<std::string> value = fold(lowering.instructions()))
        return finding(Code::OldSyntax, tokens.locationOf(run.begin), message, "Write its value, " + *value,
                       {tokens.replace(run, *value)});
    if (const std::optional<Index> place = placeForInstructions(tokens, run))
        return finding(Code::OldSyntax, tokens.locationOf(run.begin), message, "Compute it with instructions",
                       {tokens.lineBefore(*place, lowering.instructions()), tokens.replace(run, name)});
    return std::nullopt;
}

} // namespace

llvm::StringRef versionThatRemovedExpression(const Tokens& tokens, Index at) {
    return bracketOf(tokens, at) ? expressions().lookup(tokens[at].text).removedIn : "";
}

Findings findRemovedExpressions(const Layout& tokens) {
    Findings findings;
    for (Index at = 0; tokens[at];) {
        const std::optional<Index> open = bracketOf(tokens, at);
        const Index end = open ? tokens.after(*open) : at + 1;
        if (std::optional<Diagnostic> found = open ? rewrite(tokens, {at, end}, *open) : std::nullopt)
            findings.push_back(std::move(*found));
        at = end;
    }
    return findings;
}

} // namespace irloom::syntax
