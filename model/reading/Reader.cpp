#include "model/reading/Reader.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/core/Refusal.h"
#include "model/reading/Explain.h"
#include "model/syntax/Parser.h"
#include "model/text/Binding.h"
#include "model/text/Directives.h"
#include "model/text/Items.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/Support/SourceMgr.h>

#include <future>

namespace irloom {

namespace {

std::optional<unsigned> numberOfKey(llvm::StringRef key) {
    unsigned number = 0;
    return key.drop_front().getAsInteger(10, number) ? std::nullopt : std::optional(number);
}

void readGlobal(TextItem& item, Snapshot& snapshot, const llvm::SlotMapping& slots) {
    const std::optional<unsigned> number = numberOfKey(item.key);
    const llvm::GlobalValue* global =
        number ? slots.GlobalValues.get(*number) : snapshot.module().getNamedValue(bareName(item.key));
    if (!global)
        return;
    bindItem(item, *global, snapshot);
    Annotations& annotations = snapshot.annotations();
    if (number)
        annotations.globalNumbers[item.owner()] = *number;
    if (!item.body.empty())
        readLocalNumbers(item, llvm::cast<llvm::Function>(*global), snapshot);
    forEachCommented(item, [&](ValueId id, Comments comments) {
        if (!comments.empty())
            annotations.comments[id] = std::move(comments);
    });
}

void readType(TextItem& item, Snapshot& snapshot, const llvm::SlotMapping& slots) {
    const std::optional<unsigned> number = numberOfKey(item.key);
    item.type = number ? slots.Types.at(*number) : slots.NamedTypes.lookup(bareName(item.key));
    auto* record = llvm::dyn_cast_or_null<llvm::StructType>(item.type);
    if (record && record->hasName() && nameOf(*record) == item.key)
        snapshot.annotations().structs.push_back(record);
    else if (record && number && !record->hasName() && !record->isLiteral())
        snapshot.numbering().unnamedStructs[*number] = record;
}

/// The parser does not tell what each `#N` stands for, so the groups are parsed again, each on a function of its own.
std::map<unsigned, llvm::AttributeSet> attributeGroupsOf(llvm::ArrayRef<TextItem> items, llvm::LLVMContext& context) {
    std::string text;
    for (const TextItem& item : items) {
        // A function takes `align` out of its group.
        if (llvm::StringRef group = item.key;
            group.consume_front("attributes #") &&
            !llvm::any_of(scan(item.codeOf(0)), [](const Token& token) { return token.is("align"); }))
            text += sentence("declare void @g{0}() #{0}\n{1}\n", group, item.codeOf(0));
    }
    std::map<unsigned, llvm::AttributeSet> groups;
    llvm::SMDiagnostic unused;
    if (const auto module = text.empty() ? nullptr : llvm::parseAssemblyString(text, unused, context)) {
        for (const llvm::Function& function : *module)
            groups[*numberOfKey(function.getName())] = function.getAttributes().getFnAttrs();
    }
    return groups;
}

/// LLVM's parser adds what stands under the second label to the block of the first, which can never be valid.
std::optional<Diagnostic> repeatedLabelIn(const TextItem& item, const SourceText& text) {
    if (llvm::none_of(item.body, [](const TextPart& part) { return part.kind == TextPart::Kind::Label && !part.id; }))
        return std::nullopt;
    llvm::StringMap<Location> labels;
    for (std::size_t index = 1; index < item.partCount(); ++index) {
        const TextPart& part = item.part(index);
        if (part.kind != TextPart::Kind::Label || item.codeOf(index).empty())
            continue;
        const std::string name = bareName("%" + item.codeOf(index).drop_back().str());
        const Location place{text.locationOf(item.owner()).line - item.head.line + part.line,
                             static_cast<unsigned>(part.code - item.text.rfind('\n', part.code))};
        if (const auto [first, isNew] = labels.try_emplace(name, place); !isNew)
            return Diagnostic{
                .code = Code::Redefinition,
                .message = sentence("{0} already has a block {1} on line {2}. Each block needs a label of its own.",
                                    item.key, spell('%', name), first->second.line),
                .llvmMessage = "Terminator found in the middle of a basic block!",
                .location = place};
    }
    return std::nullopt;
}

/// A large text is cut up on another thread while LLVM parses it.
std::future<Itemised> itemiseMeanwhile(const std::string& text) {
    constexpr std::size_t smallestLarge = 100'000;
    return std::async(text.size() < smallestLarge ? std::launch::deferred : std::launch::async,
                      [&text] { return itemise(text); });
}

} // namespace

Reading readText(const std::string& text, const std::function<void(Snapshot&)>& bindIds) {
    ParsedText parsed = parseText(text);
    if (bindIds && parsed.reading.snapshot)
        bindIds(*parsed.reading.snapshot);
    return bindText(std::move(parsed));
}

ParsedText parseText(const std::string& text) {
    auto snapshot = std::make_unique<Snapshot>();
    llvm::SlotMapping slots;
    std::future<Itemised> cutting = itemiseMeanwhile(text);
    if (auto error = parseInto(*snapshot, text, slots)) {
        const std::vector<Diagnostic> errors = syntax::explainErrors(text, *error);
        return {{.error = errors.front(), .laterErrors = {errors.begin() + 1, errors.end()}}};
    }
    return {{std::move(snapshot)}, std::move(slots), cutting.get()};
}

Reading bindText(ParsedText parsed) {
    std::unique_ptr<Snapshot> snapshot = std::move(parsed.reading.snapshot);
    if (!snapshot)
        return std::move(parsed.reading);
    // It tracks metadata, and so must go before the snapshot does.
    llvm::SlotMapping slots = std::move(parsed.slots);
    Itemised& itemised = parsed.itemised;
    snapshot->ids().assignAll(snapshot->module());
    for (TextItem& item : itemised.items) {
        if (item.key.starts_with('@'))
            readGlobal(item, *snapshot, slots);
        else if (item.key.starts_with('%'))
            readType(item, *snapshot, slots);
    }
    snapshot->numbering().setNodes(std::move(slots.MetadataNodes));
    snapshot->numbering().setAttributeGroups(attributeGroupsOf(itemised.items, snapshot->context()),
                                             itemised.firstFreeGroup);
    snapshot->text() = {std::move(itemised.items), std::move(itemised.habits)};
    for (const TextItem& item : snapshot->text().items()) {
        if (std::optional<Diagnostic> error = repeatedLabelIn(item, snapshot->text()))
            return {.error = std::move(error)};
    }
    readDirectives(*snapshot);
    const SourceMap map(snapshot->text());
    return {std::move(snapshot), map};
}

} // namespace irloom
