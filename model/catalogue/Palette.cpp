#include "model/catalogue/Palette.h"

#include "model/catalogue/Catalogue.h"
#include "model/catalogue/Intrinsics.h"

namespace irloom {

bool PaletteItem::isTerminator() const {
    return opcode != Opcode::None && infoOf(opcode).isTerminator();
}

std::vector<PaletteGroup> paletteGroups() {
    // In the order of `Category`.
    std::vector<PaletteGroup> groups{
        {"Control flow", true},     {"Arithmetic", true}, {"Compare", true}, {"Memory", true}, {"Bitwise"}, {"Casts"},
        {"Vectors and aggregates"}, {"Atomics"},          {"Exceptions"},    {"Rare"}};
    for (const OpcodeInfo& info : catalogue()) {
        std::vector<PaletteItem>& items = groups[static_cast<std::size_t>(info.category)].items;
        items.push_back(paletteItem(info.opcode));
        if (info.opcode == Opcode::Br)
            items.push_back(paletteItem(info.opcode, true));
    }
    const auto pattern = [](Pattern which, const char* label, const char* help) {
        return PaletteItem{.label = label, .help = help, .pattern = which};
    };
    groups.insert(llvm::find_if_not(groups, std::mem_fn(&PaletteGroup::startsOpen)),
                  {"Patterns",
                   true,
                   {pattern(Pattern::IfElse, "if / else", "branches into two arms that join again"),
                    pattern(Pattern::While, "while", "repeats a block while a condition holds"),
                    pattern(Pattern::For, "for", "counts from 0 up to a limit, with a phi"),
                    pattern(Pattern::Printf, "printf", "prints an integer, with its format and the declaration")}});
    return groups;
}

std::vector<PaletteItem> findIntrinsics(const QString& filter, std::size_t most) {
    std::vector<PaletteItem> items;
    for (const llvm::Intrinsic::ID id : searchIntrinsics(filter.toLower().toStdString(), most))
        items.push_back(
            {.label = QString::fromStdString(llvm::Intrinsic::getBaseName(id).drop_front(strlen("llvm.")).str()),
             .help = "calls this intrinsic, and declares it if need be",
             .intrinsic = id});
    return items;
}

PaletteItem paletteItem(Opcode opcode, bool isConditional) {
    const OpcodeInfo& info = infoOf(opcode);
    if (opcode == Opcode::Br)
        return {opcode, isConditional, isConditional ? "br i1" : "br",
                isConditional ? "goes to one of two blocks, by a condition" : "goes to another block"};
    return {opcode, false, QString::fromStdString(std::string(info.name())),
            QString::fromStdString(std::string(info.help))};
}

} // namespace irloom
