#include "model/text/splice/TextWriter.h"

#include "model/text/Binding.h"
#include "model/text/Items.h"
#include "model/text/splice/Recut.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GlobalValue.h>

namespace irloom {
namespace {

/// The sections of a module, in the order in which LLVM prints them.
enum class Section : std::uint8_t {
    None,
    Target,
    Assembly,
    Types,
    Comdats,
    Variables,
    Functions,
    Attributes,
    NamedMetadata,
    Metadata
};

Section sectionOf(llvm::StringRef code) {
    if (code.empty())
        return Section::None;
    if (code.starts_with("define") || code.starts_with("declare"))
        return Section::Functions;
    switch (code.front()) {
    case '%':
        return Section::Types;
    case '$':
        return Section::Comdats;
    case '@':
        return Section::Variables;
    case 'm':
        return Section::Assembly;
    case 'a':
        return Section::Attributes;
    case '!':
        return code.size() > 1 && llvm::isDigit(code[1]) ? Section::Metadata : Section::NamedMetadata;
    case 'u':
    case '^':
        return Section::Metadata;
    default:
        return Section::Target;
    }
}

std::size_t blankLinesAtFront(llvm::StringRef text) {
    return text.take_front(text.find_first_not_of(" \t\r\n")).rfind('\n') + 1;
}

bool endsParagraph(llvm::StringRef text) {
    return text.consume_back("\n") && (text.rtrim(" \t\r").empty() || text.rtrim(" \t\r").ends_with("\n"));
}

/// The nearest item with any text, or null.
const TextItem* textBefore(llvm::ArrayRef<TextItem> items, std::size_t index) {
    const auto before = llvm::reverse(items.take_front(index));
    const auto found = llvm::find_if(before, [](const TextItem& item) { return !item.text.empty(); });
    return found == before.end() ? nullptr : &*found;
}

const TextItem* textFrom(llvm::ArrayRef<TextItem> items, std::size_t index) {
    const auto* found = llvm::find_if(items.drop_front(index), [](const TextItem& item) { return !item.text.empty(); });
    return found == items.end() ? nullptr : found;
}

} // namespace

TextItem TextWriter::bound(TextItem item, const llvm::GlobalValue* global, llvm::Type* type) const {
    item.type = type;
    if (global) {
        bindItem(item, *global, m_snapshot);
        forEachCommented(item, [this](ValueId id, Comments comments) {
            set(m_snapshot.annotations().comments, id,
                comments.empty() ? std::nullopt : std::optional(std::move(comments)));
        });
    }
    return item;
}

void TextWriter::replace(std::size_t index, std::string text, const llvm::GlobalValue* global, llvm::Type* type) const {
    perform([&source = m_snapshot.text(), index,
             held = bound(recut(items()[index], std::move(text)), global, type)]() mutable {
        source.exchange(index, held);
    });
}

void TextWriter::replace(std::size_t index, std::string text) const {
    if (text != items()[index].text)
        replace(index, std::move(text), m_snapshot.find(items()[index].owner()), items()[index].type);
}

void TextWriter::remove(std::size_t index, const std::string& comments) const {
    const TextItem* previous = textBefore(items(), index);
    const TextItem* next = textFrom(items(), index + 1);
    const std::string blanks = items()[index].text.substr(0, blankLinesAtFront(items()[index].text));
    const bool passesBlanksOn = comments.empty() && next && blankLinesAtFront(next->text) == 0;
    // Comments must not swallow what stood behind the item on its line.
    const bool endsLine = previous && !previous->text.ends_with('\n') && items()[index].text.ends_with('\n');
    replace(index, (endsLine ? text().habits().lineEnd : "") + (passesBlanksOn ? blanks : comments), nullptr);
    // The blank line below the first item of a paragraph would now be one too many.
    if (comments.empty() && next && (!previous || endsParagraph(previous->text)))
        replace(next - items().data(), next->text.substr(blankLinesAtFront(next->text)));
}

void TextWriter::insert(std::size_t index, const std::string& code, const llvm::GlobalValue* global,
                        llvm::Type* type) const {
    const std::string& lineEnd = text().habits().lineEnd;
    const Section section = sectionOf(itemFrom(code).codeOf(0));
    const auto isApart = [section](const TextItem& other) {
        return section == Section::Functions || sectionOf(other.codeOf(0)) != section;
    };
    const TextItem* previous = textBefore(items(), index);
    const TextItem* next = textFrom(items(), index);
    std::string spaced = previous && !previous->text.ends_with('\n') ? lineEnd : "";
    if (previous && isApart(*previous) && !endsParagraph(previous->text))
        spaced += lineEnd;
    spaced += code;
    if (next && !next->key.empty() && isApart(*next) && blankLinesAtFront(next->text) == 0 &&
        (!previous || endsParagraph(previous->text) || section == Section::Functions))
        spaced += lineEnd;
    perform([&source = m_snapshot.text(), index,
             held = std::optional(bound(itemFrom(std::move(spaced)), global, type))]() mutable {
        source.insertOrTake(index, held);
    });
}

std::size_t TextWriter::placeFor(llvm::StringRef code) const {
    const Section section = sectionOf(code);
    const std::vector<TextItem>& all = items();
    // A target comes before all else, and a struct before whatever needs its size.
    if (section <= Section::Types) {
        const auto later = std::ranges::find_if(all.begin(), all.end() - 1, [section](const TextItem& item) {
            return sectionOf(item.codeOf(0)) > section;
        });
        return later - all.begin();
    }
    std::optional<std::size_t> afterEarlier;
    for (std::size_t index = all.size() - 1; index > 0; --index) {
        const Section other = sectionOf(all[index - 1].codeOf(0));
        if (other == section)
            return index;
        if (other != Section::None && other < section && !afterEarlier)
            afterEarlier = index;
    }
    if (section >= Section::Functions)
        return afterEarlier.value_or(1);
    const auto later = std::ranges::find_if(
        all.begin(), all.end() - 1, [section](const TextItem& item) { return sectionOf(item.codeOf(0)) > section; });
    return later - all.begin();
}

} // namespace irloom
