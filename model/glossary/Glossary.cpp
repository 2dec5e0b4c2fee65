#include "model/glossary/Glossary.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/FlagTable.h"
#include "model/catalogue/Predicates.h"
#include "model/core/Names.h"
#include "model/glossary/Terms.h"
#include "model/listing/Demangle.h"
#include "model/text/Scanner.h"

namespace irloom {

namespace {

constexpr qsizetype longestLine = 10'000;

const OpcodeInfo* opcodeNamed(llvm::StringRef word) {
    const auto found = std::ranges::find(catalogue(), std::string_view(word), &OpcodeInfo::name);
    return found == catalogue().end() ? nullptr : &*found;
}

std::string meaningOfPredicate(Opcode opcode, llvm::StringRef word) {
    for (const PredicateInfo& each : predicatesOf(opcode)) {
        if (llvm::CmpInst::getPredicateName(each.predicate) == word)
            return "Tests for: " + std::string(each.help);
    }
    return {};
}

std::string meaningOfUpdate(llvm::StringRef word) {
    for (unsigned each = llvm::AtomicRMWInst::FIRST_BINOP; each <= llvm::AtomicRMWInst::LAST_BINOP; ++each) {
        if (llvm::AtomicRMWInst::getOperationName(static_cast<llvm::AtomicRMWInst::BinOp>(each)) == word)
            return "The operation by which the memory gets its new value, from its old one and the operand";
    }
    return {};
}

/// `before` are the tokens of its line that come first.
std::string meaningOfWord(llvm::StringRef word, llvm::ArrayRef<Token> before) {
    const auto first = llvm::find_if(before, [](const Token& each) { return opcodeNamed(each.text); });
    const Opcode opcode = first == before.end() ? Opcode::None : opcodeNamed(first->text)->opcode;
    const bool followsOpcode = std::all_of(
        first, before.end(), [](const Token& each) { return each.kind == Lexeme::Word && !each.isTypeWord(); });
    if (followsOpcode && (opcode == Opcode::ICmp || opcode == Opcode::FCmp)) {
        if (std::string meaning = meaningOfPredicate(opcode, word); !meaning.empty())
            return meaning;
    }
    if (followsOpcode && opcode == Opcode::AtomicRMW && !word.starts_with("vol"))
        return meaningOfUpdate(word);
    if (const OpcodeInfo* info = opcodeNamed(word))
        return llvm::toUpper(info->help.front()) + std::string(info->help.substr(1));
    if (word == "fast")
        return "All of the fast-math flags: nnan, ninf, nsz, arcp, contract, afn and reassoc";
    // `weak` and `inalloca` are flags only of their instructions.
    const auto flag = std::ranges::find(allFlags(), std::string_view(word), &FlagInfo::name);
    const llvm::StringRef other = meaningOfKeyword(word).empty() ? meaningOfAttribute(word) : meaningOfKeyword(word);
    if (flag != allFlags().end() && (other.empty() || opcode == Opcode::AtomicCmpXchg || opcode == Opcode::Alloca))
        return std::string(flag->help);
    return other.str();
}

QString entryOf(llvm::StringRef term, llvm::StringRef meaning) {
    return meaning.empty() ? QString() : QString::fromStdString((term + ": " + meaning + ".").str());
}

QString explainGroup(llvm::StringRef group, const Snapshot& snapshot) {
    const std::string key = ("attributes " + group).str();
    QStringList entries;
    for (const TextItem& item : snapshot.text().items()) {
        if (item.key != key)
            continue;
        int depth = 0;
        for (const Token& token : scan(item.text)) {
            depth += token.nesting();
            if (depth == 1)
                entries << entryOf(token.text.trim('"'), meaningOfAttribute(token.text.trim('"')));
        }
    }
    entries.removeAll(QString());
    return entries.join('\n');
}

} // namespace

QString explainWord(const QString& line, qsizetype column, const Snapshot* snapshot) {
    if (column < 0 || column >= std::min(line.size(), longestLine))
        return {};
    const std::string text = line.left(longestLine).toStdString();
    const char* const at = text.data() + line.first(column).toUtf8().size();
    const std::vector<Token> tokens = scan(text);
    const auto token = llvm::find_if(tokens, [&](const Token& each) { return each.text.end() > at; });
    if (token == tokens.end() || token->text.begin() > at)
        return {};
    const llvm::StringRef word = token->text;
    switch (token->kind) {
    case Lexeme::Word:
        return entryOf(word, meaningOfWord(word, llvm::ArrayRef(tokens).take_front(token - tokens.begin())));
    case Lexeme::String:
        return entryOf(word, word.contains('-') ? meaningOfAttribute(word.trim('"')) : "");
    case Lexeme::Metadata:
        return entryOf(word, meaningOfMetadata(word.drop_front()));
    case Lexeme::Hash:
        return word.starts_with("#dbg") || !snapshot ? entryOf(word, meaningOfKeyword(word.drop_front()))
                                                     : explainGroup(word, *snapshot);
    case Lexeme::Global: {
        const std::string name = bareName(word);
        const QString source = sourceNameOf(name).full;
        return source.isEmpty() ? entryOf(name, meaningOfIntrinsic(name)) : source;
    }
    default:
        return {};
    }
}

} // namespace irloom
