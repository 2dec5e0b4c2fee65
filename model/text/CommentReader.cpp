#include "model/text/CommentReader.h"

#include "model/core/Names.h"
#include "model/text/Directives.h"

#include <llvm/AsmParser/SlotMapping.h>

#include <variant>

namespace irloom {

namespace {

struct ClosingBrace {
    FunctionId function;
};

/// A stretch of code that comments can belong to.
struct Anchor {
    SourceRange range;
    std::variant<ValueId, ClosingBrace, const llvm::MDNode*, std::string> owner;
};

bool isWrittenByPrinter(llvm::StringRef comment) {
    for (const llvm::StringRef start : {"; ModuleID = ", "; Function Attrs: ", "; preds = ", "; <label>:"}) {
        if (comment.starts_with(start))
            return true;
    }
    return comment == "; No predecessors!" || comment == "; Materializable" || comment == "; uselistorder directives";
}

class CommentReader {
public:
    CommentReader(Snapshot& snapshot, const SourceMap& map, const llvm::SlotMapping& slots)
        : m_snapshot(snapshot), m_map(map), m_slots(slots) {}

    void read(const std::vector<TopLevelItem>& items, llvm::ArrayRef<CommentToken> comments) {
        for (const TopLevelItem& item : items)
            addItem(item);
        std::ranges::sort(m_anchors, {}, [](const Anchor& anchor) { return anchor.range.begin; });
        for (const CommentToken& comment : comments)
            file(comment);
    }

private:
    void addItem(const TopLevelItem& item) {
        const llvm::GlobalValue* global = globalOfItem(item, m_snapshot.module(), m_slots);
        const auto* function = llvm::dyn_cast_or_null<llvm::Function>(global);
        if (function && !function->empty())
            addBody(*function, item.range);
        else if (global)
            m_anchors.push_back({item.range, ValueId(m_snapshot.idOf(global))});
        else if (const llvm::MDNode* node = nodeOf(item))
            m_anchors.push_back({item.range, node});
        else
            m_anchors.push_back({item.range, item.key});
    }

    const llvm::MDNode* nodeOf(const TopLevelItem& item) const {
        unsigned number = 0;
        if (item.key.front() != '!' || llvm::StringRef(item.key).drop_front().getAsInteger(10, number))
            return nullptr;
        const auto found = m_slots.MetadataNodes.find(number);
        return found == m_slots.MetadataNodes.end() ? nullptr : found->second.get();
    }

    void addBody(const llvm::Function& function, SourceRange range) {
        m_anchors.push_back({{range.begin, range.begin}, ValueId(m_snapshot.idOf(&function))});
        for (const llvm::BasicBlock& block : function) {
            // An unlabelled block begins where its first instruction does, which then gets the comments.
            const Location label = m_map.locationOf(m_snapshot.idOf(&block));
            if (label && label != m_map.locationOf(m_snapshot.idOf(&block.front())))
                m_anchors.push_back({{label, label}, ValueId(m_snapshot.idOf(&block))});
            for (const llvm::Instruction& instruction : block) {
                const ValueId id = m_snapshot.idOf(&instruction);
                if (const auto instructionRange = m_map.rangeOf(id))
                    m_anchors.push_back({*instructionRange, id});
            }
        }
        const Location brace{range.end.line, range.end.column - 1};
        m_anchors.push_back({{brace, range.end}, ClosingBrace{m_snapshot.idOf(&function)}});
    }

    void file(const CommentToken& comment) {
        const Location at = locationOf(comment.token);
        const auto next = std::ranges::upper_bound(m_anchors, at, {}, [](const Anchor& a) { return a.range.begin; });
        const Anchor* previous = next == m_anchors.begin() ? nullptr : &next[-1];
        std::string text = comment.token.text.rtrim().str();
        if (previous && comment.followsCode && commentsOf(*previous).beside.empty())
            commentsOf(*previous).beside = std::move(text);
        else if (previous && (comment.followsCode || at < previous->range.end))
            commentsOf(*previous).above.push_back(std::move(text));
        else if (next != m_anchors.end())
            commentsOf(*next).above.push_back(std::move(text));
        else
            m_snapshot.annotations().footer.push_back(std::move(text));
    }

    Comments& commentsOf(const Anchor& anchor) {
        Annotations& annotations = m_snapshot.annotations();
        if (const auto* id = std::get_if<ValueId>(&anchor.owner))
            return annotations.comments[*id];
        if (const auto* brace = std::get_if<ClosingBrace>(&anchor.owner))
            return annotations.closingComments[brace->function];
        if (const auto* node = std::get_if<const llvm::MDNode*>(&anchor.owner))
            return annotations.metadataComments[*node];
        return annotations.itemComments[std::get<std::string>(anchor.owner)];
    }

    Snapshot& m_snapshot;
    const SourceMap& m_map;
    const llvm::SlotMapping& m_slots;
    std::vector<Anchor> m_anchors;
};

/// The last line of the file's header: the comments that a blank line parts from the first item.
unsigned headerEnd(const Outline& outline) {
    if (outline.items.empty())
        return std::numeric_limits<unsigned>::max();
    unsigned top = outline.items.front().range.begin.line;
    for (const CommentToken& comment : llvm::reverse(outline.comments)) {
        if (comment.token.line + comment.token.text.count('\n') + 1 == top)
            top = comment.token.line;
    }
    return top - 1;
}

} // namespace

llvm::GlobalValue* globalOfItem(const TopLevelItem& item, const llvm::Module& module, const llvm::SlotMapping& slots) {
    if (item.key.front() != '@')
        return nullptr;
    unsigned number = 0;
    if (llvm::StringRef(item.key).drop_front().getAsInteger(10, number))
        return module.getNamedValue(bareName(item.key));
    return slots.GlobalValues.get(number);
}

void readComments(Snapshot& snapshot, const Outline& outline, const SourceMap& map, const llvm::SlotMapping& slots) {
    const unsigned lastHeaderLine = headerEnd(outline);
    std::vector<llvm::StringRef> directives;
    std::vector<CommentToken> comments;
    for (const CommentToken& comment : outline.comments) {
        const llvm::StringRef text = comment.token.text.rtrim();
        if (isWrittenByPrinter(text))
            continue;
        if (const auto directive = directiveIn(text))
            directives.push_back(*directive);
        else if (comment.token.line <= lastHeaderLine)
            snapshot.annotations().header.push_back(text.str());
        else
            comments.push_back(comment);
    }
    readDirectives(snapshot, directives);
    if (!comments.empty())
        CommentReader(snapshot, map, slots).read(outline.items, comments);
}

} // namespace irloom
