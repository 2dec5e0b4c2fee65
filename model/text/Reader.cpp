#include "model/text/Reader.h"

#include "model/core/Names.h"
#include "model/core/Platform.h"
#include "model/syntax/Explain.h"
#include "model/text/CommentReader.h"

#include <llvm/AsmParser/AsmParserContext.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {

namespace {

Diagnostic syntaxError(const llvm::SMDiagnostic& error) {
    return {.code = Code::Syntax,
            .message = error.getMessage().str(),
            .llvmMessage = error.getMessage().str(),
            .location = {static_cast<unsigned>(std::max(error.getLineNo(), 1)),
                         static_cast<unsigned>(std::max(error.getColumnNo(), 0) + 1)}};
}

/// The parser fills in each alignment that is left out. Those of LLVM's default layout are the ones that `llvm-as`
/// and `lli` assume, but they promise more than a machine with narrower pointers keeps.
std::optional<std::string> layoutForParsing(llvm::StringRef triple, llvm::StringRef stated) {
    const llvm::Triple machine = machineOf(llvm::Triple(triple));
    return stated.empty() && !machine.isArch64Bit() ? impliedLayout(machine) : stated.str();
}

std::optional<Diagnostic> parse(const std::string& text, Snapshot& snapshot, llvm::SlotMapping& slots,
                                llvm::AsmParserContext* ranges) {
    llvm::Module& module = snapshot.module();
    module.setDataLayout("");
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), llvm::SMLoc());
    sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
    llvm::SMDiagnostic error;
    llvm::LLParser parser(text, sources, error, &module, nullptr, module.getContext(), &slots, ranges);
    const auto chooseLayout = [&](llvm::StringRef triple, llvm::StringRef stated) {
        snapshot.annotations().statesLayout = !stated.empty();
        return layoutForParsing(triple, stated);
    };
    // Upgrading debug info would abort on an invalid module, and silently drop debug info that is invalid.
    if (parser.Run(/*UpgradeDebugInfo=*/false, chooseLayout))
        return syntaxError(error);
    if (!snapshot.annotations().statesLayout)
        module.setDataLayout(impliedLayout(module.getTargetTriple()));
    return std::nullopt;
}

void mapBody(const Snapshot& snapshot, const llvm::Function& function, const llvm::AsmParserContext& ranges,
             SourceMap& map) {
    const auto record = [&](ValueId id, const std::optional<llvm::FileLocRange>& range) {
        if (range)
            map.set(id, {{range->Start.Line + 1, range->Start.Col + 1}, {range->End.Line + 1, range->End.Col + 1}});
    };
    for (const llvm::BasicBlock& block : function) {
        record(snapshot.idOf(&block), ranges.getBlockLocation(&block));
        for (const llvm::Instruction& instruction : block)
            record(snapshot.idOf(&instruction), ranges.getInstructionLocation(&instruction));
    }
}

llvm::StructType* structOfItem(const TopLevelItem& item, const llvm::SlotMapping& slots) {
    if (item.key.front() != '%')
        return nullptr;
    auto* type = llvm::dyn_cast_or_null<llvm::StructType>(slots.NamedTypes.lookup(bareName(item.key)));
    return type && type->hasName() && nameOf(*type) == item.key ? type : nullptr;
}

} // namespace

std::optional<Diagnostic> parserErrorOf(const std::string& text) {
    Snapshot snapshot;
    llvm::SlotMapping slots;
    return parse(text, snapshot, slots, nullptr);
}

std::unique_ptr<Snapshot> readModuleOnly(const std::string& text) {
    auto snapshot = std::make_unique<Snapshot>();
    llvm::SlotMapping slots;
    if (parse(text, *snapshot, slots, nullptr))
        return nullptr;
    return snapshot;
}

Reading readText(const std::string& text, const std::function<void(Snapshot&)>& bindIds) {
    auto snapshot = std::make_unique<Snapshot>();
    llvm::SlotMapping slots;
    llvm::AsmParserContext ranges;
    if (auto error = parse(text, *snapshot, slots, &ranges)) {
        const std::vector<Diagnostic> errors = syntax::explainErrors(text, *error);
        return {.error = errors.front(), .laterErrors = {errors.begin() + 1, errors.end()}};
    }
    if (bindIds)
        bindIds(*snapshot);
    snapshot->ids().assignAll(snapshot->module());

    SourceMap map;
    const Outline items = outline(text);
    for (const TopLevelItem& item : items.items) {
        if (const llvm::GlobalValue* global = globalOfItem(item, snapshot->module(), slots))
            map.set(snapshot->idOf(global), item.range);
        else if (llvm::StructType* type = structOfItem(item, slots))
            snapshot->annotations().structs.push_back(type);
    }
    for (const llvm::Function& function : snapshot->module())
        mapBody(*snapshot, function, ranges, map);
    readComments(*snapshot, items, map, slots);
    return {std::move(snapshot), std::move(map)};
}

} // namespace irloom
