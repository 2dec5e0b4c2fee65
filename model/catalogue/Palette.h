#pragma once

#include "model/catalogue/Opcode.h"

#include <QString>

#include <vector>

namespace irloom {

/// One chip of the palette.
struct PaletteItem {
    Opcode opcode = Opcode::None;
    /// For `br i1`, the second chip of `br`.
    bool isConditional = false;
    QString label;
    QString help;

    bool isPhi() const { return opcode == Opcode::PHI; }
    bool isTerminator() const;
    /// Whether a drop should ask what to call.
    bool needsCallee() const { return opcode == Opcode::Call || opcode == Opcode::Invoke; }
};

struct PaletteGroup {
    QString title;
    /// Whether a beginner needs it in sight.
    bool startsOpen = false;
    std::vector<PaletteItem> items;
};

std::vector<PaletteGroup> paletteGroups();
PaletteItem paletteItem(Opcode opcode, bool isConditional = false);

} // namespace irloom
