#pragma once

#include "model/core/Snapshot.h"

#include <map>

namespace irloom {

/// That the text of `edited`, which `reread` was parsed from, says the same as its module, with the same numbers, and
/// that its map is that of a fresh reading.
void expectSameModule(const Snapshot& edited, const Snapshot& reread);

std::string spliced(std::string text, const std::vector<Splice>& splices);

class ItemsAsTheyWere {
public:
    explicit ItemsAsTheyWere(const Snapshot& snapshot);

    /// An item is untouched if the module says of it what it said before.
    void expectUntouchedToKeepTheirBytes(const Snapshot& snapshot) const;

private:
    struct Written {
        std::string code;
        std::string meaning;
    };

    static std::map<std::string, Written> itemsOf(const Snapshot& snapshot);

    std::map<std::string, Written> m_items;
    std::vector<llvm::StructType*> m_structs;
    std::vector<std::string> m_structNames;
};

} // namespace irloom
