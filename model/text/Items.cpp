#include "model/text/Items.h"

#include "model/text/Directives.h"
#include "model/text/Remarks.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Instruction.h>

namespace irloom {
namespace {

using Kind = TextPart::Kind;

bool isCallPrefix(const Token& token) {
    return token.is("tail") || token.is("musttail") || token.is("notail");
}

bool isOpcode(llvm::StringRef word) {
    static const llvm::StringSet<> opcodes = [] {
        llvm::StringSet<> names;
        for (unsigned opcode = llvm::Instruction::TermOpsBegin; opcode < llvm::Instruction::OtherOpsEnd; ++opcode)
            names.insert(llvm::Instruction::getOpcodeName(opcode));
        return names;
    }();
    return opcodes.contains(word);
}

/// Whether the opcode at the front is that of a constant expression, which has its operands in brackets.
bool opensConstant(llvm::ArrayRef<Token> tokens) {
    const auto* next = std::find_if_not(tokens.begin() + 1, tokens.end(), [](const Token& token) {
        return llvm::is_contained({"inbounds", "nusw", "nuw", "nsw", "exact", "inrange"}, token.text);
    });
    return next != tokens.end() && next->is("(");
}

/// What the tokens begin, outside any bracket of a body.
std::optional<Kind> statementAt(llvm::ArrayRef<Token> tokens) {
    const Token& first = tokens.front();
    switch (first.kind) {
    case Lexeme::Label:
        return Kind::Label;
    case Lexeme::Hash:
        return first.text.starts_with("#dbg_") ? std::optional(Kind::Record) : std::nullopt;
    case Lexeme::Local:
        return tokens.size() > 1 && tokens[1].is("=") ? std::optional(Kind::Instruction) : std::nullopt;
    case Lexeme::Word:
        if (first.is("uselistorder"))
            return Kind::UseListOrder;
        return isCallPrefix(first) || (isOpcode(first.text) && !opensConstant(tokens))
                   ? std::optional(Kind::Instruction)
                   : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// How many tokens an instruction has up to and with those that could be taken for the start of another.
std::size_t lengthOfOpening(llvm::ArrayRef<Token> tokens) {
    const auto at = [&](std::size_t index) { return index < tokens.size() ? tokens[index] : Token(); };
    std::size_t length = at(0).kind == Lexeme::Local ? 2 : 0;
    length += isCallPrefix(at(length)) ? 1 : 0;
    if (at(length).is("atomicrmw"))
        length += at(length + 1).is("volatile") ? 2 : 1;
    return length + 1;
}

/// The end of the line on which code ends at `from`, if nothing but a comment follows it there.
std::size_t endOfTrail(llvm::StringRef text, std::size_t from) {
    const std::size_t next = text.find_first_not_of(" \t\r", from);
    if (next == llvm::StringRef::npos)
        return text.size();
    return text[next] == ';' || text[next] == '\n' ? std::min(text.find('\n', next), text.size() - 1) + 1 : from;
}

class PartCutter {
public:
    explicit PartCutter(TextItem& item) : m_item(item) {}

    void cut() {
        Scanner scanner(m_item.text);
        while (const Token token = scanner.next()) {
            if (token.kind != Lexeme::Comment)
                m_tokens.push_back(token);
            else if (!isWrittenByPrinter(token.text) && directiveIn(token.text))
                m_item.hasDirectives = true;
        }
        const auto size = static_cast<std::uint32_t>(m_item.text.size());
        if (m_tokens.empty()) {
            m_item.head = {.code = size, .codeEnd = size, .end = size};
            return;
        }
        const std::size_t brace = m_tokens.front().is("define") ? openingBrace() : m_tokens.size() - 1;
        m_item.head = partOf(Kind::Head, 0, brace + 1);
        if (brace + 1 < m_tokens.size())
            cutBody(brace + 1);
        (m_item.body.empty() ? m_item.head : m_item.body.back()).end = size;
    }

private:
    std::size_t openingBrace() const {
        std::size_t index = m_tokens.size() - 1;
        for (int depth = m_tokens[index].nesting(); depth < 0 && index > 0;)
            depth += m_tokens[--index].nesting();
        return index;
    }

    TextPart partOf(Kind kind, std::size_t first, std::size_t end) const {
        const auto offsetOf = [this](const char* at) { return static_cast<std::uint32_t>(at - m_item.text.data()); };
        const std::uint32_t codeEnd = offsetOf(m_tokens[end - 1].text.end());
        return {kind,
                {},
                offsetOf(m_tokens[first].text.begin()),
                codeEnd,
                static_cast<std::uint32_t>(endOfTrail(m_item.text, codeEnd)),
                m_tokens[first].line - 1};
    }

    void cutBody(std::size_t first) {
        const llvm::ArrayRef<Token> body = llvm::ArrayRef(m_tokens).drop_back();
        while (first < body.size()) {
            Kind kind = statementAt(body.drop_front(first)).value_or(Kind::Instruction);
            std::size_t end = std::min(
                body.size(), first + (kind == Kind::Instruction ? lengthOfOpening(body.drop_front(first)) : 1));
            bool hasSeenGlobal = false;
            for (int depth = 0; end < body.size() && (depth > 0 || !statementAt(body.drop_front(end))); ++end) {
                depth += body[end].nesting();
                if (body[end].kind == Lexeme::Global && !std::exchange(hasSeenGlobal, true) &&
                    body[end].text.starts_with("@llvm.dbg."))
                    kind = Kind::Record;
            }
            m_item.body.push_back(partOf(kind, first, end));
            first = end;
        }
        m_item.body.push_back(partOf(Kind::ClosingBrace, body.size(), m_tokens.size()));
    }

    TextItem& m_item;
    std::vector<Token> m_tokens;
};

/// The file's own comments: those above the last blank line before the first item, and lines for a test's driver.
std::size_t lengthOfHeader(llvm::StringRef lead) {
    std::size_t length = 0;
    for (llvm::StringRef rest = lead; rest.contains('\n');) {
        const llvm::StringRef line = std::exchange(rest, rest.split('\n').second).split('\n').first.trim();
        if (line.empty() || isForTestDriver(line))
            length = lead.size() - rest.size();
    }
    // A block comment may hold blank lines.
    return lead.take_front(length).count("/*") > lead.take_front(length).count("*/") ? 0 : length;
}

void noteHabits(const TextItem& item, SourceText::Habits& habits, bool& knowsIndent) {
    habits.hasPerishables |= item.key.starts_with("uselistorder") || item.key == "^";
    for (std::size_t index = 1; index < item.partCount(); ++index) {
        const Kind kind = item.part(index).kind;
        habits.hasPerishables |= kind == Kind::UseListOrder;
        habits.callsDebugIntrinsics |= kind == Kind::Record && !item.codeOf(index).starts_with("#");
        if (!knowsIndent && kind == Kind::Instruction) {
            if (const std::optional<llvm::StringRef> indent = indentAt(item.text, item.part(index).code)) {
                habits.indent = *indent;
                knowsIndent = true;
            }
        }
    }
}

TextItem cutItem(std::string key, std::string text) {
    TextItem item{std::move(key), std::move(text)};
    item.lineEnds = llvm::StringRef(item.text).count('\n');
    PartCutter(item).cut();
    return item;
}

} // namespace

Itemised itemise(llvm::StringRef text) {
    const Outline outlined = outline(text);
    Itemised result{.firstFreeGroup = outlined.firstFreeGroup};
    if (text.split('\n').first.ends_with("\r"))
        result.habits.lineEnd = "\r\n";
    result.items.reserve(outlined.items.size() + 64);
    std::size_t from = outlined.items.empty()
                           ? text.size()
                           : lengthOfHeader(text.take_front(outlined.items.front().code.begin() - text.begin()));
    result.items.push_back(cutItem("", text.take_front(from).str()));
    bool knowsIndent = false;
    bool hasSeenGlobal = false;
    for (const TopLevelItem& item : outlined.items) {
        hasSeenGlobal |= item.key.starts_with('@');
        result.habits.hasLateTypes |= hasSeenGlobal && item.key.starts_with('%');
        const std::size_t end = endOfTrail(text, item.code.end() - text.begin());
        result.items.push_back(cutItem(item.key, text.slice(std::exchange(from, end), end).str()));
        noteHabits(result.items.back(), result.habits, knowsIndent);
    }
    result.items.push_back(cutItem("", text.substr(from).str()));
    return result;
}

TextItem itemFrom(std::string text) {
    TextItem item = cutItem("", std::move(text));
    item.key = itemKey(item.codeOf(0));
    return item;
}

} // namespace irloom
