#include "model/snippet/Wrapping.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/listing/TokenKinds.h"
#include "model/snippet/CodeText.h"
#include "model/snippet/Sorting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// The name inside the wrapping, where numbers need not be in order.
std::string innerName(const Token& token) {
    const llvm::StringRef spelled = token.kind == Lexeme::Label ? token.text.drop_back() : token.text.drop_front();
    return !spelled.empty() && llvm::all_of(spelled, llvm::isDigit) ? (wrappingPrefix + spelled).str()
                                                                    : bareName(spelled);
}

Token at(llvm::ArrayRef<Token> tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index] : Token();
}

/// A label of a block, and not a field of metadata such as `line:`.
bool isBlockLabel(llvm::ArrayRef<Token> tokens, std::size_t index) {
    return tokens[index].kind == Lexeme::Label && !at(tokens, index - 1).is("(") && !at(tokens, index - 1).is(",");
}

class Wrapper {
public:
    Wrapper(const Snapshot& snapshot, const llvm::Function* host, const Snippet& snippet,
            llvm::function_ref<bool(llvm::StringRef)> isBound)
        : m_snapshot(snapshot), m_host(host), m_isBound(isBound), m_tokens(sortTokens(snippet.text, snippet.source)) {
        m_result.lineCount = llvm::count(snippet.text, '\n') + 1;
        m_result.hasCode = !m_tokens.code.empty();
    }

    llvm::Expected<Wrapping> run() {
        if (m_tokens.code.empty() && m_tokens.topLevel.empty())
            return refuse("There is no IR here.");
        if (m_result.hasCode && !m_host)
            return refuse("Instructions live in a function. Add one first.");
        noteDefinitions();
        std::string items;
        std::string code;
        IRLOOM_TRY(write(m_tokens.topLevel, false, items));
        IRLOOM_TRY(write(m_tokens.code, true, code));
        m_result.text = items + (m_result.hasCode ? functionAround(code) : "") + standInDeclarations();
        llvm::append_range(m_result.knownStructs, m_structs);
        return std::move(m_result);
    }

private:
    void noteDefinitions() {
        for (const llvm::StringRef key : m_tokens.keys.keys()) {
            if (key.starts_with("@"))
                m_ownGlobals.insert(innerName({Lexeme::Global, key}));
            else if (key.starts_with("%"))
                m_ownStructs.insert(bareName(key));
        }
        for (const auto [index, token] : llvm::enumerate(m_tokens.code)) {
            if (isBlockLabel(m_tokens.code, index) ||
                (token.kind == Lexeme::Local && at(m_tokens.code, index + 1).is("=")))
                m_ownLocals.insert(innerName(token));
        }
    }

    /// Writes `lineCount` lines.
    llvm::Error write(llvm::ArrayRef<Token> tokens, bool isCode, std::string& out) {
        unsigned line = 1;
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            const Token& token = tokens[index];
            if (at(tokens, index + 2).is("type") && at(tokens, index + 1).is("=") && knownStruct(token)) {
                index = endOfStruct(tokens, index + 3);
                continue;
            }
            auto spelling = isCode ? spellInCode(index) : spellAnywhere(token);
            IRLOOM_TRY(spelling);
            out.append(token.line > line ? token.line - line : 0, '\n');
            const bool touchesLast = index > 0 && at(tokens, index - 1).text.end() == token.text.begin();
            out += (touchesLast ? "" : " ") + *spelling;
            line = std::max(line, token.line) + token.text.count('\n');
        }
        out.append(m_result.lineCount + 1 - line, '\n');
        return llvm::Error::success();
    }

    static std::size_t endOfStruct(llvm::ArrayRef<Token> tokens, std::size_t index) {
        for (int depth = at(tokens, index).nesting(); depth > 0 && index < tokens.size();)
            depth += at(tokens, ++index).nesting();
        return index;
    }

    llvm::StructType* knownStruct(const Token& token) {
        llvm::StructType* type = llvm::StructType::getTypeByName(m_snapshot.context(), bareName(token.text));
        if (type)
            m_structs.insert(type);
        return type;
    }

    std::string spellAnywhere(const Token& token) {
        if (token.kind == Lexeme::Local)
            knownStruct(token);
        if (token.kind != Lexeme::Global)
            return token.text.str();
        const std::string name = innerName(token);
        // LLVM's parser declares an intrinsic by itself.
        if (!m_ownGlobals.contains(name) && !name.starts_with("llvm."))
            m_result.standIns.insert(name);
        return spell('@', name);
    }

    llvm::Expected<std::string> spellInCode(std::size_t index) {
        const Token& token = m_tokens.code[index];
        if (isBlockLabel(m_tokens.code, index))
            return labelOf(innerName(token));
        if (token.is("?"))
            return hole(token);
        if (token.kind != Lexeme::Local)
            return spellAnywhere(token);
        const std::string name = innerName(token);
        const TokenKind kind = kindOf(m_tokens.code, index);
        const llvm::Value* value = findLocal(*m_host, token.text);
        const bool isValue =
            m_ownLocals.contains(name) || llvm::isa_and_present<llvm::Instruction, llvm::Argument>(value);
        const bool isStruct = knownStruct(token) || m_ownStructs.contains(bareName(token.text));
        if (at(m_tokens.code, index - 4).is("blockaddress") ||
            (isStruct && (kind == TokenKind::Type || !isValue) && kind != TokenKind::Label))
            return token.text.str();
        if (m_ownLocals.contains(name))
            return spell('%', name);
        if (kind == TokenKind::Label) {
            if (!llvm::is_contained(m_result.outsideLabels, name))
                m_result.outsideLabels.push_back(name);
            return spell('%', name);
        }
        if (kind == TokenKind::Type && !isValue)
            return refuse("The module has no type {0}.", token.text);
        if (!isValue || !m_isBound(name))
            return hole(token);
        m_arguments[spell('%', name)] = value->getType();
        return spell('%', name);
    }

    /// The open end before it closes the block above, or else makes an empty one that is thrown away.
    static std::string labelOf(const std::string& name) { return openEnd + spell('%', name).substr(1) + ":"; }

    std::string hole(const Token& token) {
        m_result.holeLines.insert(token.line);
        return "poison";
    }

    /// That of the snippet's own ret, so that it parses whatever the host returns.
    std::string returnType() const {
        for (const auto [index, token] : llvm::enumerate(m_tokens.code)) {
            if (token.is("ret") && at(m_tokens.code, index + 1).isTypeWord() &&
                !at(m_tokens.code, index + 2).is("addrspace"))
                return at(m_tokens.code, index + 1).text.str() + (at(m_tokens.code, index + 2).is("*") ? "*" : "");
        }
        return nameOf(*m_host->getReturnType());
    }

    std::string functionAround(const std::string& code) {
        std::vector<std::string> parameters;
        for (const auto& [name, type] : m_arguments)
            parameters.push_back(typeText(*type) + " " + name);
        typeText(*m_host->getReturnType());
        std::string text =
            sentence("define {0} @{1}({2}) {{ {1}start:", returnType(), wrappingPrefix, llvm::join(parameters, ", ")) +
            code + openEnd;
        for (const std::string& label : m_result.outsideLabels)
            text += "\n" + spell('%', label).substr(1) + ": unreachable";
        return text + "\n}\n";
    }

    std::string typeText(const llvm::Type& type) {
        std::string text = nameOf(type);
        for (const Token& token : scan(text))
            spellAnywhere(token);
        return text;
    }

    /// Any global serves for one that is used, since all are pointers.
    std::string standInDeclarations() const {
        std::string text;
        for (const llvm::StringRef name :
             std::set<llvm::StringRef>(m_result.standIns.keys().begin(), m_result.standIns.keys().end())) {
            const llvm::GlobalValue* real = m_snapshot.module().getNamedValue(name);
            text += sentence("{0} = external addrspace({1}) global i8\n", spell('@', name),
                             real ? real->getAddressSpace() : 0);
        }
        return text;
    }

    static constexpr const char* openEnd = " unreachable, !irloom.open !{} ";

    const Snapshot& m_snapshot;
    const llvm::Function* m_host;
    llvm::function_ref<bool(llvm::StringRef)> m_isBound;
    SortedTokens m_tokens;
    llvm::StringSet<> m_ownGlobals;
    llvm::StringSet<> m_ownStructs;
    llvm::StringSet<> m_ownLocals;
    std::map<std::string, llvm::Type*> m_arguments;
    llvm::SetVector<llvm::StructType*> m_structs;
    Wrapping m_result;
};

} // namespace

llvm::Expected<Wrapping> wrap(const Snapshot& snapshot, const llvm::Function* host, const Snippet& snippet,
                              llvm::function_ref<bool(llvm::StringRef)> isBound) {
    return Wrapper(snapshot, host, snippet, isBound).run();
}

llvm::Expected<Snippet> prepareSnippet(const Snapshot& snapshot, FunctionId host, std::string text, CodeSource source) {
    Snippet snippet{std::move(text), source};
    // With holes for all of the host's values, a trial gets at least as far as the real parse can. Tokens have no
    // holes.
    const llvm::Function* function = snapshot.find(host);
    auto wrapping = wrap(snapshot, function, snippet, [&](llvm::StringRef name) {
        name.consume_front(wrappingPrefix);
        const llvm::Value* value = findLocal(*function, name);
        return value && value->getType()->isTokenTy();
    });
    IRLOOM_TRY(wrapping);
    snippet.hasCode = wrapping->hasCode;
    snippet.trialText = definitionsOf(llvm::to_vector_of<llvm::Type*>(wrapping->knownStructs)) + wrapping->text;
    return snippet;
}

} // namespace irloom
