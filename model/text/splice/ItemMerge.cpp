#include "model/text/splice/ItemMerge.h"

#include "model/text/Remarks.h"
#include "model/text/Scanner.h"
#include "model/text/splice/CodeMerge.h"
#include "model/text/splice/Order.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace irloom {
namespace {

using Kind = TextPart::Kind;

/// `%x = ` and the rest.
std::pair<llvm::StringRef, llvm::StringRef> splitResult(llvm::StringRef code) {
    Scanner scanner(code);
    if (scanner.next().kind != Lexeme::Local || !scanner.next().is("="))
        return {"", code};
    const std::size_t rest = scanner.next().text.begin() - code.begin();
    return {code.take_front(rest), code.drop_front(rest)};
}

std::vector<llvm::StringRef> sortedNames(llvm::StringRef remark) {
    std::vector<llvm::StringRef> names;
    llvm::append_range(names, llvm::split(remark.split("= ").second, ", "));
    llvm::sort(names);
    return names;
}

/// A statement as it was, and the part in which it was written.
struct Origin {
    const PrintedStatement* statement = nullptr;
    std::optional<std::size_t> part;
};

class ItemMerger {
public:
    ItemMerger(const TextItem& item, const PrintedItem& before, const SourceText::Habits& habits, MovedIds outdated)
        : m_item(item), m_habits(habits), m_outdated(std::move(outdated)), m_indent(habits.indent) {
        findOrigins(before);
        learnHabits();
    }

    std::string merge(const PrintedItem& after, const MovedIds& moved) {
        std::vector<Origin> origins;
        std::vector<std::optional<std::size_t>> places;
        origins.reserve(after.statements.size());
        places.reserve(after.statements.size());
        m_text.reserve(m_item.text.size());
        m_isKept.resize(m_item.partCount());
        for (const PrintedStatement& statement : after.statements) {
            const Origin& origin = origins.emplace_back(m_origins.lookup(statement.identity));
            places.push_back(moved.contains(statement.id) && statement.kind != Kind::Head ? std::nullopt : origin.part);
            if (origin.part)
                m_isKept[*origin.part] = true;
        }
        if (llvm::StringRef(m_item.text).contains("@llvm."))
            findStaleMentions(after, origins);
        const std::vector<bool> staysPut = longestRise(places);
        m_staysPut.resize(m_item.partCount());
        for (const auto [stays, place] : llvm::zip_equal(staysPut, places)) {
            if (stays)
                m_staysPut[*place] = true;
        }
        leaveBehind();
        for (const auto [index, statement] : llvm::enumerate(after.statements)) {
            m_isFirstInBody = index == 1;
            if (staysPut[index] && isUntouched(statement, origins[index]))
                copy(*origins[index].part);
            else
                write(statement, origins[index], staysPut[index]);
            if (staysPut[index]) {
                m_next = *origins[index].part + 1;
                leaveBehind();
            }
        }
        // A body that is gone may have held what parted the item from the next.
        if (!m_item.body.empty() && after.statements.size() == 1)
            startLine();
        return std::move(m_text);
    }

private:
    /// A record has no id, and is found by its place above its instruction.
    void findOrigins(const PrintedItem& before) {
        llvm::DenseMap<std::uint32_t, std::size_t> parts;
        parts.reserve(m_item.partCount());
        m_origins.reserve(before.statements.size());
        for (std::size_t index = 1; index < m_item.partCount(); ++index)
            parts[m_item.part(index).id.number()] = index;
        parts.erase(0);
        std::size_t records = 0;
        for (const auto [index, statement] : llvm::enumerate(before.statements)) {
            Origin origin{&statement};
            if (statement.kind == Kind::Head)
                origin.part = 0;
            else if (statement.kind == Kind::ClosingBrace)
                origin.part = m_item.body.size();
            else if (const auto found = parts.find(statement.id.number()); found != parts.end())
                origin.part = found->second;
            m_origins[statement.identity] = origin;
            if (statement.kind == Kind::Instruction && origin.part && recordsAbove(*origin.part) == records) {
                for (std::size_t back = 1; back <= records; ++back)
                    m_origins[before.statements[index - back].identity].part = *origin.part - back;
            }
            records = statement.kind == Kind::Record ? records + 1 : 0;
        }
    }

    /// An old-style call of an intrinsic may name a cast that the parser looks through, and the module does not use.
    /// Or it takes a number for a result that it no longer has.
    void findStaleMentions(const PrintedItem& after, llvm::ArrayRef<Origin> origins) {
        const auto resultOf = [](const PrintedStatement& statement) { return Scanner(statement.code).next().text; };
        llvm::StringSet<> changed;
        for (const auto& [identity, origin] : m_origins) {
            if (origin.part && !m_isKept[*origin.part])
                changed.insert(resultOf(*origin.statement));
        }
        for (const auto& [now, origin] : llvm::zip_equal(after.statements, origins)) {
            if (origin.part && now.code != origin.statement->code)
                changed.insert(resultOf(*origin.statement));
        }
        for (const auto& [now, origin] : llvm::zip_equal(after.statements, origins)) {
            if (now.kind != Kind::Instruction || !origin.part || !m_item.codeOf(*origin.part).contains("@llvm."))
                continue;
            const std::vector<Token> printed = scan(origin.statement->code);
            const std::vector<Token> written = scan(m_item.codeOf(*origin.part));
            const auto isVoid = [](const Token& token) { return token.is("void"); };
            const bool hasName = written.front().kind == Lexeme::Local && !llvm::isDigit(written.front().text[1]);
            if (!hasName && llvm::any_of(printed, isVoid) && llvm::none_of(written, isVoid))
                m_outdated.insert(now.id);
            for (const Token& token : written) {
                if (token.kind == Lexeme::Local && changed.contains(token.text) &&
                    std::ranges::find(printed, token.text, &Token::text) == printed.end())
                    m_outdated.insert(now.id);
            }
        }
    }

    std::size_t recordsAbove(std::size_t part) const {
        std::size_t count = 0;
        while (m_item.part(part - count - 1).kind == Kind::Record)
            ++count;
        return count;
    }

    void learnHabits() {
        bool knowsIndent = false;
        bool knowsLabels = false;
        for (std::size_t index = 2; index < m_item.partCount() && !(knowsIndent && knowsLabels); ++index) {
            const std::optional<llvm::StringRef> indent =
                m_item.codeOf(index).empty() ? std::nullopt : indentAt(m_item.text, m_item.part(index).code);
            if (indent && m_item.part(index).kind == Kind::Instruction && !std::exchange(knowsIndent, true))
                m_indent = *indent;
            if (indent && m_item.part(index).kind == Kind::Label && !std::exchange(knowsLabels, true)) {
                m_labelIndent = *indent;
                m_partsBlocks = m_item.leadOf(index).ltrim(" \t\r").starts_with("\n");
            }
        }
    }

    void startLine() {
        if (!m_text.empty() && !m_text.ends_with('\n'))
            m_text += m_habits.lineEnd;
    }

    void addLines(const std::string& lines) {
        if (lines.empty())
            return;
        startLine();
        m_text += lines;
        m_last.reset();
    }

    /// Writes what stays of the parts that have moved or gone, up to the next one that stays put.
    void leaveBehind() {
        for (; m_next < m_item.partCount() && !m_staysPut[m_next]; ++m_next) {
            addLines(m_isKept[m_next]
                         ? splitForMoving(m_item.leadOf(m_next)).first
                         : leftByDeleting(m_item.leadOf(m_next), m_item.trailOf(m_next), m_habits.lineEnd));
            if (!m_isKept[m_next])
                addLines(commentsLostFrom(m_item.codeOf(m_next), ""));
        }
    }

    /// As lines of their own. Only a statement of several lines has comments inside it.
    std::string commentsLostFrom(llvm::StringRef code, llvm::StringRef merged) const {
        std::string lines;
        for (const Token& token : code.contains('\n') ? scan(code) : std::vector<Token>()) {
            if (token.kind == Lexeme::Comment && !merged.contains(token.text))
                lines += (m_indent + token.text + m_habits.lineEnd).str();
        }
        return lines;
    }

    /// The further lines of a statement, in the author's manner.
    std::string inOwnManner(llvm::StringRef code) const {
        std::string text;
        for (; code.contains('\n'); code = code.split('\n').second.substr(2))
            text += (code.split('\n').first + m_habits.lineEnd + m_indent).str();
        return text + code.str();
    }

    std::string indentOf(Kind kind) const {
        if (kind == Kind::Record && !m_habits.callsDebugIntrinsics)
            return (m_indent + m_indent).str();
        return (kind == Kind::Label                                 ? m_labelIndent
                : kind == Kind::Instruction || kind == Kind::Record ? m_indent
                                                                    : "")
            .str();
    }

    std::string codeOf(const PrintedStatement& now, const Origin& origin) const {
        const bool isWritten =
            origin.part && (!m_item.isIrregular || now.kind == Kind::Head) && !m_outdated.contains(now.id);
        const llvm::StringRef written = isWritten ? m_item.codeOf(*origin.part) : "";
        if (now.kind == Kind::Label && written.empty())
            return now.hasImpliedName && now.comments.empty() && (isWritten || m_isFirstInBody) ? "" : now.code;
        std::string after = inOwnManner(now.code);
        if (!isWritten)
            return after;
        const bool isSame = now.code == origin.statement->code;
        if (isSame && (now.kind != Kind::Instruction || now.hasImpliedName == origin.statement->hasImpliedName))
            return written.str();
        const std::string before = inOwnManner(origin.statement->code);
        Versions versions{written, before, after, now.shape == origin.statement->shape};
        std::string result;
        if (now.kind == Kind::Instruction && splitResult(written).first.empty()) {
            result = now.hasImpliedName ? "" : splitResult(after).first;
            versions.before = splitResult(before).second;
            versions.after = splitResult(after).second;
        }
        std::optional<std::string> merged = mergeCode(versions);
        if (merged && !now.statedParameters.empty()) {
            const std::vector<Token> tokens = scan(*merged);
            if (!llvm::all_of(now.statedParameters, [&](const std::string& name) {
                    return std::ranges::count(tokens, llvm::StringRef(name), &Token::text) > 0;
                }))
                merged.reset();
        }
        return result + merged.value_or(versions.after.str());
    }

    /// Whether `write` would only copy its part, as it would nearly all of a long function.
    bool isUntouched(const PrintedStatement& now, const Origin& origin) const {
        const std::size_t part = *origin.part;
        return part > 0 && m_last == part - 1 && !m_item.isIrregular && !m_outdated.contains(now.id) &&
               now == *origin.statement && !m_item.codeOf(part).empty() &&
               indentAt(m_item.text, m_item.part(part).code);
    }

    void copy(std::size_t part) {
        m_text += m_item.slice(m_item.part(part - 1).end, m_item.part(part).end);
        m_last = part;
    }

    void write(const PrintedStatement& now, const Origin& origin, bool staysPut) {
        const std::string code = codeOf(now, origin);
        if (code.empty()) {
            m_last = origin.part && m_last == *origin.part - 1 ? origin.part : std::nullopt;
            return;
        }
        const bool hadLine = origin.part && !m_item.codeOf(*origin.part).empty();
        const std::string indent =
            hadLine ? indentAt(m_item.text, m_item.part(*origin.part).code).value_or(indentOf(now.kind)).str()
                    : indentOf(now.kind);
        std::string lead =
            (now.kind == Kind::Label && !m_isFirstInBody && m_partsBlocks ? m_habits.lineEnd : "") + indent;
        std::string trail = m_habits.lineEnd;
        if (hadLine) {
            lead = staysPut ? m_item.leadOf(*origin.part).str() : splitForMoving(m_item.leadOf(*origin.part)).second;
            trail = m_item.trailOf(*origin.part);
        }
        // The blank line between blocks belongs to neither.
        if (hadLine && !staysPut && now.kind == Kind::Label && m_isFirstInBody)
            lead.erase(0, llvm::StringRef(lead).take_while(llvm::isSpace).rfind('\n') + 1);
        const std::string ownLead = lead;
        updateComments(now, hadLine ? origin.statement : nullptr, indent, lead, trail);
        if (hadLine)
            lead.insert(llvm::StringRef(lead).rtrim(" \t").size(), commentsLostFrom(m_item.codeOf(*origin.part), code));

        // Code that shares its line stays there only behind the same neighbour.
        const bool followsNeighbour =
            hadLine && (*origin.part == 0 ? m_text.empty() : m_last == *origin.part - 1) && lead == ownLead;
        const bool sharesLine = hadLine && !indentAt(m_item.text, m_item.part(*origin.part).code);
        if (!followsNeighbour)
            startLine();
        if (sharesLine && m_text.ends_with('\n') && !llvm::StringRef(lead).contains('\n'))
            lead = indent + llvm::StringRef(lead).ltrim().str();
        m_text += lead + code + trail;
        m_last = origin.part;
    }

    void updateComments(const PrintedStatement& now, const PrintedStatement* before, const std::string& indent,
                        std::string& lead, std::string& trail) const {
        static const PrintedStatement nothing;
        const PrintedStatement& old = before ? *before : nothing;
        if (now.comments.above != old.comments.above)
            lead = withCommentsAbove(lead, now.comments.above, indent, m_habits.lineEnd);
        if (now.comments.beside != old.comments.beside)
            trail = withCommentBeside(trail, now.comments.beside, m_habits.lineEnd);
        if (now.remark == old.remark)
            return;
        if (now.kind == Kind::Head)
            lead = withAttributesRemark(lead, now.remark);
        else if (sortedNames(now.remark) != sortedNames(old.remark))
            trail = withPredecessorsRemark(trail, now.remark);
    }

    const TextItem& m_item;
    const SourceText::Habits& m_habits;
    MovedIds m_outdated;
    llvm::StringRef m_indent;
    llvm::StringRef m_labelIndent;
    /// Whether a blank line stands above a label.
    bool m_partsBlocks = true;
    llvm::DenseMap<std::uintptr_t, Origin> m_origins;
    /// For each part.
    std::vector<bool> m_isKept;
    std::vector<bool> m_staysPut;

    std::string m_text;
    /// The first part that has not been passed, and the one that the text ends with.
    std::size_t m_next = 0;
    std::optional<std::size_t> m_last;
    bool m_isFirstInBody = false;
};

bool printsAlike(const PrintedStatement& first, const PrintedStatement& second) {
    return std::tie(first.identity, first.code, first.comments, first.hasImpliedName) ==
           std::tie(second.identity, second.code, second.comments, second.hasImpliedName);
}

} // namespace

std::string mergeItem(const TextItem& item, const PrintedItem& before, const PrintedItem& after,
                      const SourceText::Habits& habits, const MovedIds& moved, const MovedIds& outdated) {
    if (outdated.empty() && !after.statements.empty() &&
        std::ranges::equal(before.statements, after.statements, printsAlike))
        return item.text;
    return ItemMerger(item, before, habits, outdated).merge(after, moved);
}

} // namespace irloom
