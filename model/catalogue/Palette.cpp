#include "model/catalogue/Palette.h"

#include "model/catalogue/Catalogue.h"

namespace irloom {

bool PaletteItem::isTerminator() const {
    return infoOf(opcode).isTerminator();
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
    return groups;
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
