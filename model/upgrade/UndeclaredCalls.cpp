#include "model/catalogue/Library.h"
#include "model/core/Names.h"
#include "model/core/NearNames.h"
#include "model/upgrade/Rules.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/TargetParser/Triple.h>

namespace irloom::syntax {
namespace {

std::optional<std::string> libraryDeclaration(llvm::StringRef name) {
    const LibraryFunction* found = findLibraryFunction(bareName(name));
    if (!found)
        return std::nullopt;
    std::vector<llvm::StringRef> parameters(found->parameters.begin(), found->parameters.end());
    if (found->isVariadic())
        parameters.emplace_back("...");
    return sentence("declare {0} {1}({2})", found->result, name, llvm::join(parameters, ", "));
}

/// How many arguments come before the dots, if the C library's function of that name has any.
std::optional<std::size_t> fixedArgumentsOf(llvm::StringRef name) {
    name.consume_front("__isoc99_") || name.consume_front("__isoc23_");
    return llvm::StringSwitch<std::optional<std::size_t>>(name)
        .Cases({"printf", "scanf", "wprintf", "wscanf", "warn", "warnx"}, 1)
        .Cases({"fprintf", "dprintf", "sprintf", "asprintf", "fscanf", "sscanf", "fwprintf", "syslog", "err", "errx"},
               2)
        .Cases({"open", "fcntl", "ioctl", "execl", "execlp", "execle", "__printf_chk"}, 2)
        .Cases({"snprintf", "swprintf", "openat", "__fprintf_chk"}, 3)
        .Case("__sprintf_chk", 4)
        .Case("__snprintf_chk", 5)
        .Default(std::nullopt);
}

bool isKnownToLlvm(llvm::StringRef name) {
    static const llvm::TargetLibraryInfoImpl library{llvm::Triple()};
    llvm::LibFunc function{};
    return library.getLibFunc(name, function);
}

class Call {
public:
    Call(const Layout& tokens, const Statement& statement, Index callee)
        : m_tokens(tokens), m_opcode(statement.opcode), m_callee(callee),
          m_result(tokens.firstType({statement.opcode, statement.end})) {
        for (Index at = m_result.begin; at < callee; at = tokens.after(at))
            if (tokens[at].is("(") && tokens.after(at) == callee && !tokens[at - 1].is("addrspace"))
                m_result.end = at;
    }

    std::string declaration() const {
        std::string convention;
        for (const Index at : Run{m_opcode + 1, m_result.begin}.indices())
            if (m_tokens[at].text.ends_with("cc") || m_tokens[at - 1].is("cc"))
                convention += m_tokens[at].text.str() + " ";
        return sentence("declare {0}{1} {2}{3}", convention, m_tokens.spelling(m_result), m_tokens[m_callee].text,
                        parameters());
    }

    /// Without its function's type, a call may not pass what follows the dots.
    std::optional<TextChange> variadicType() const {
        const std::string type = parameters();
        if (spellsType() || !type.ends_with("...)"))
            return std::nullopt;
        return TextChange{m_tokens.offsetOf(m_callee), 0, type + " "};
    }

private:
    bool spellsType() const { return m_result.end != m_callee; }

    std::string parameters() const {
        if (spellsType())
            return m_tokens.spelling({m_result.end, m_callee}).str();
        std::vector<llvm::StringRef> types;
        for (const Run argument : m_tokens.split(m_tokens.inside(m_callee + 1)))
            types.push_back(m_tokens.spelling(m_tokens.firstType(argument)));
        if (const auto fixed = fixedArgumentsOf(bareName(m_tokens[m_callee].text)); fixed && *fixed <= types.size()) {
            types.resize(*fixed);
            types.emplace_back("...");
        }
        return "(" + llvm::join(types, ", ") + ")";
    }

    const Layout& m_tokens;
    Index m_opcode;
    Index m_callee;
    Run m_result;
};

/// A slip of the pen is an error, which a declaration would only hide.
bool looksLikeSlip(const Layout& tokens, llvm::StringRef name) {
    const bool isLibrary = isKnownToLlvm(bareName(name));
    std::vector<std::string> known;
    for (const auto& global : tokens.globals)
        if (const FunctionText* function = tokens.functionAt(global.second);
            !isLibrary || (function && !function->body.empty()))
            known.push_back(global.first().str());
    return !libraryDeclaration(name) && !nearNames(name, known).empty();
}

} // namespace

Findings findUndeclaredCalls(const Layout& tokens) {
    const bool isCutOut = isDump(tokens);
    // For each name that is dealt with, its finding if it has one.
    llvm::StringMap<std::optional<std::size_t>> seen;
    for (const llvm::StringRef name : tokens.globals.keys())
        seen.try_emplace(bareName(name));
    Findings findings;
    for (const FunctionText& function : tokens.functions) {
        for (const Statement& statement : function.body) {
            const Index callee = tokens.calleeOf(statement).value_or(statement.opcode);
            const llvm::StringRef name = tokens[callee].text;
            // LLVM declares its intrinsics itself.
            if (tokens[callee].kind != Lexeme::Global || !tokens[callee + 1].is("(") || name.starts_with("@llvm."))
                continue;
            const Call call(tokens, statement, callee);
            const auto [entry, isFirst] = seen.try_emplace(bareName(name));
            if (isFirst && (isCutOut || !looksLikeSlip(tokens, name))) {
                const std::string line = libraryDeclaration(name).value_or(call.declaration());
                entry->second = findings.size();
                findings.push_back(finding(
                    Code::UndeclaredFunction, tokens.locationOf(callee),
                    sentence("{0} is called, but the module neither defines nor declares it.", name), "Add " + line,
                    {{tokens.text().size(), 0, (tokens.newline() + line + tokens.newline()).str()}}));
            }
            if (std::optional<TextChange> type = entry->second ? call.variadicType() : std::nullopt)
                findings[*entry->second].repairs.front().changes.push_back(std::move(*type));
        }
    }
    return findings;
}

} // namespace irloom::syntax
