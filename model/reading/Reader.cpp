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

/// A large text is cut up on another thread while LLVM parses it.
std::future<Itemised> itemiseMeanwhile(const std::string& text) {
    constexpr std::size_t smallestLarge = 100'000;
    return std::async(text.size() < smallestLarge ? std::launch::deferred : std::launch::async,
                      [&text] { return itemise(text); });
}

} // namespace

Reading readText(const std::string& text, const std::function<void(Snapshot&)>& bindIds) {
    auto snapshot = std::make_unique<Snapshot>();
    llvm::SlotMapping slots;
    std::future<Itemised> cutting = itemiseMeanwhile(text);
    if (auto error = parseInto(*snapshot, text, slots)) {
        const std::vector<Diagnostic> errors = syntax::explainErrors(text, *error);
        return {.error = errors.front(), .laterErrors = {errors.begin() + 1, errors.end()}};
    }
    if (bindIds)
        bindIds(*snapshot);
    snapshot->ids().assignAll(snapshot->module());

    Itemised itemised = cutting.get();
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
    readDirectives(*snapshot);
    const SourceMap map(snapshot->text());
    return {std::move(snapshot), map};
}

} // namespace irloom
