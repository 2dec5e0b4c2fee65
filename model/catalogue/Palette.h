#pragma once

#include "model/catalogue/Opcode.h"

#include <QString>

#include <vector>

namespace irloom {

/// Several instructions, and maybe blocks, that drop in together.
enum class Pattern : std::uint8_t { None, IfElse, While, For, Printf };

/// One chip of the palette: an opcode, a pattern or an intrinsic.
struct PaletteItem {
    Opcode opcode = Opcode::None;
    /// For `br i1`, the second chip of `br`.
    bool isConditional = false;
    QString label;
    QString help;
    Pattern pattern = Pattern::None;
    /// An `llvm::Intrinsic::ID`.
    unsigned intrinsic = 0;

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

/// The intrinsics whose names hold each word of `filter`: those for all targets first, and short names before long.
std::vector<PaletteItem> findIntrinsics(const QString& filter, std::size_t most);

} // namespace irloom
