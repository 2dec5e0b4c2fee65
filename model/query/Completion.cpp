#include "model/query/Completion.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/Predicates.h"
#include "model/edits/surgery/Lookup.h"
#include "model/query/Availability.h"
#include "model/text/Fragments.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/SetVector.h>

namespace irloom {

namespace {

Choice word(std::string_view text, std::string_view help = {}) {
    return {{}, QString::fromStdString(std::string(text)), QString::fromStdString(std::string(help))};
}

class Completer {
public:
    /// `tokens` are those of the instruction, from its opcode up to the word being typed.
    Completer(const Snapshot& snapshot, llvm::Instruction& point, llvm::ArrayRef<Token> tokens)
        : m_snapshot(snapshot), m_point(point), m_host(*point.getFunction()), m_names(m_host), m_tokens(tokens) {
        const auto info = llvm::find_if(
            catalogue(), [&](const OpcodeInfo& each) { return !tokens.empty() && tokens.front().is(each.name()); });
        m_opcode = info == catalogue().end() ? Opcode::None : info->opcode;
    }

    std::vector<Choice> choices() const {
        if (m_tokens.empty())
            return opcodes();
        const Token& last = m_tokens.back();
        const bool isInEntry = m_opcode == Opcode::PHI && depth() == 1;
        if (last.is("label") || (isInEntry && last.is(",")))
            return blocks();
        if (last.is("icmp") || last.is("fcmp"))
            return predicates();
        if ((isInEntry && last.is("[")) || (last.is(",") && depth() == 0 && repeatsType()))
            return values(firstType());
        if (const llvm::Type* type = lastType()) {
            if (startsWithBareType() && !hasComma())
                return {};
            return depth() == 0 && isCall() ? functions(type) : values(type);
        }
        const bool wantsType = last.kind == Lexeme::Word || last.is(",") || last.is("(");
        return wantsType && !(m_opcode == Opcode::PHI && last.is(",")) && !last.is("align") ? types()
                                                                                            : std::vector<Choice>();
    }

private:
    int depth() const {
        int sum = 0;
        for (const Token& token : m_tokens)
            sum += token.nesting();
        return sum;
    }

    bool isCall() const { return m_opcode == Opcode::Call || m_opcode == Opcode::Invoke; }
    bool hasComma() const {
        return llvm::any_of(m_tokens, [](const Token& token) { return token.is(","); });
    }
    bool startsWithBareType() const {
        return llvm::is_contained({Opcode::Load, Opcode::Alloca, Opcode::GetElementPtr, Opcode::PHI}, m_opcode);
    }
    bool repeatsType() const {
        return llvm::Instruction::isBinaryOp(static_cast<unsigned>(m_opcode)) || m_opcode == Opcode::ICmp ||
               m_opcode == Opcode::FCmp;
    }

    llvm::StringRef textFrom(const Token& first) const {
        return {first.text.data(), static_cast<std::size_t>(m_tokens.back().text.end() - first.text.data())};
    }

    llvm::Type* firstType() const {
        for (const Token& token : m_tokens.drop_front()) {
            llvm::StringRef text = textFrom(token);
            if (token.kind != Lexeme::Word || token.isTypeWord())
                return llvm::expectedToOptional(takeType(m_snapshot, text)).value_or(nullptr);
        }
        return nullptr;
    }

    /// The type that the tokens end with, unless that is what a cast leads to.
    llvm::Type* lastType() const {
        constexpr std::size_t longestType = 40;
        const llvm::ArrayRef<Token> tail = m_tokens.take_back(longestType);
        for (std::size_t first = 1; first < tail.size(); ++first) {
            if (const auto type = llvm::expectedToOptional(parseType(m_snapshot, textFrom(tail[first]))))
                return tail[first - 1].is("to") ? nullptr : *type;
        }
        return nullptr;
    }

    static std::vector<Choice> opcodes() {
        std::vector<Choice> found;
        for (const OpcodeInfo& info : catalogue())
            found.push_back(word(info.name(), info.help));
        return found;
    }

    std::vector<Choice> predicates() const {
        std::vector<Choice> found;
        for (const PredicateInfo& each : predicatesOf(m_tokens.back().is("icmp") ? Opcode::ICmp : Opcode::FCmp))
            found.push_back(word(llvm::CmpInst::getPredicateName(each.predicate), each.help));
        return found;
    }

    std::vector<Choice> types() const {
        if (m_opcode == Opcode::Br)
            return m_tokens.size() == 1 ? std::vector{word("label"), word("i1")} : std::vector{word("label")};
        if (m_opcode == Opcode::Ret)
            return {word(nameOf(*m_host.getReturnType()))};
        std::vector<Choice> found;
        for (const char* name : {"i32", "i64", "i1", "i8", "i16", "double", "float", "ptr"})
            found.push_back(word(name));
        if (isCall() && depth() == 0)
            found.push_back(word("void"));
        for (const llvm::StructType* type : m_snapshot.annotations().structs)
            found.push_back(word(nameOf(*type)));
        return found;
    }

    std::vector<Choice> blocks() const {
        std::vector<Choice> found;
        for (const llvm::BasicBlock& block : m_host) {
            if (m_opcode == Opcode::PHI ? llvm::is_contained(llvm::successors(&block), m_point.getParent())
                                        : !block.isEntryBlock())
                found.push_back(choiceOf(m_snapshot, block, m_names(block)));
        }
        return found;
    }

    std::vector<Choice> functions(const llvm::Type* type) const {
        std::vector<Choice> found;
        for (const llvm::Function& function : m_snapshot.module()) {
            if (function.getFunctionType() == type || function.getReturnType() == type)
                found.push_back(choiceOf(m_snapshot, function, nameOf(function)));
        }
        return found;
    }

    std::vector<Choice> values(const llvm::Type* type) const {
        llvm::SetVector<llvm::Value*> candidates;
        if (m_opcode != Opcode::PHI)
            candidates.insert_range(availableResults(m_point));
        for (llvm::BasicBlock& block : m_host) {
            if (m_opcode == Opcode::PHI && llvm::is_contained(llvm::successors(&block), m_point.getParent()))
                candidates.insert_range(availableResults(block.back()));
        }
        candidates.insert_range(llvm::make_pointer_range(m_host.args()));
        candidates.insert_range(llvm::make_pointer_range(m_snapshot.module().globals()));
        std::vector<Choice> found;
        for (const llvm::Value* value : candidates) {
            if (value->getType() == type)
                found.push_back(choiceOf(m_snapshot, *value, m_names(*value)));
        }
        return found;
    }

    const Snapshot& m_snapshot;
    llvm::Instruction& m_point;
    llvm::Function& m_host;
    LocalNames m_names;
    llvm::ArrayRef<Token> m_tokens;
    Opcode m_opcode;
};

} // namespace

Completion complete(const Snapshot& snapshot, Position position, const QString& typed) {
    const std::string bytes = typed.toLatin1().toStdString();
    const std::vector<Token> all = scan(bytes);
    llvm::ArrayRef<Token> tokens = all;
    Completion completion{typed.size()};
    if (!tokens.empty() && tokens.back().kind != Lexeme::Punctuation &&
        tokens.back().text.end() == bytes.data() + bytes.size()) {
        completion.start = tokens.back().text.begin() - bytes.data();
        tokens = tokens.drop_back();
    }
    if (tokens.size() >= 2 && tokens[1].is("="))
        tokens = tokens.drop_front(2);
    if (!tokens.empty() && tokens.front().text.ends_with("tail"))
        tokens = tokens.drop_front();
    auto point = landingPoint(snapshot, position, false);
    if (llvm::errorToBool(point.takeError()))
        return completion;
    completion.choices = Completer(snapshot, *point, tokens).choices();
    const QString started = typed.mid(completion.start);
    std::erase_if(completion.choices, [&](const Choice& choice) {
        return !choice.name.startsWith(started) && !(choice.value && choice.name.mid(1).startsWith(started));
    });
    return completion;
}

} // namespace irloom
