#include "codegen/worker/diff/Alignment.h"

#include "model/core/LineDiff.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// What a line or a block is known by, surest first.
using Keys = std::vector<std::string>;

bool isCounted(llvm::StringRef word) {
    return word.size() > 1 && llvm::StringRef("%!#").contains(word.front()) && llvm::isDigit(word[1]);
}

/// Empty unless the line defines a name that is no number.
std::string definedName(const FrozenLine& line) {
    const auto [name, rest] = llvm::StringRef(line.text).split(" = ");
    return rest.empty() || name.contains(' ') || isCounted(name) ? "" : name.str();
}

std::string opcodeIn(const FrozenLine& line) {
    const llvm::StringRef text = line.text;
    return (text.starts_with("%") ? text.split(" = ").second : text).split(' ').first.str();
}

std::string withoutNumbers(const FrozenLine& line) {
    std::string text;
    for (const Token& token : scan(line.text))
        text += isCounted(token.text) ? token.text.take_front() : token.text;
    return text;
}

Keys keysOf(const FrozenLine& line) {
    return {withoutNumbers(line), opcodeIn(line)};
}

Keys keysOf(const FrozenBlock& block) {
    return {llvm::join(llvm::map_range(block.lines, withoutNumbers), "\n"),
            llvm::join(llvm::map_range(block.lines, opcodeIn), " "),
            block.lines.empty() ? "" : opcodeIn(block.lines.back())};
}

class Aligner {
public:
    void align(const FrozenFunction& before, FrozenFunction& after) {
        std::map<std::string, BlockId> blocks;
        std::map<std::string, InstructionId> lines;
        std::map<BlockId, const FrozenBlock*> formers;
        for (const FrozenBlock& block : before.blocks) {
            formers[block.id] = &block;
            note(blocks, block.name.empty() || llvm::isDigit(block.name.front()) ? "" : block.name, block.id);
            for (const FrozenLine& line : block.lines)
                note(lines, definedName(line), line.id);
        }
        for (FrozenBlock& block : after.blocks) {
            block.id = take(blocks, block.name);
            for (FrozenLine& line : block.lines)
                line.id = take(lines, definedName(line));
        }
        alignTheRest(before.blocks, after.blocks);
        for (FrozenBlock& block : after.blocks) {
            if (block.id)
                alignTheRest(formers.at(block.id)->lines, block.lines);
            else
                block.id = BlockId(++m_last);
            for (FrozenLine& line : block.lines)
                line.id = line.id ? line.id : InstructionId(++m_last);
        }
    }

private:
    template <class AnyId>
    static void note(std::map<std::string, AnyId>& ids, const std::string& name, AnyId id) {
        if (!name.empty())
            ids[name] = id;
    }

    template <class AnyId>
    AnyId take(std::map<std::string, AnyId>& ids, const std::string& name) {
        const auto entry = ids.extract(name);
        if (!entry)
            return {};
        m_taken.insert(entry.mapped().number());
        return entry.mapped();
    }

    /// Pairs what is left in order, by each key in turn.
    template <class Item>
    void alignTheRest(const std::vector<Item>& before, std::vector<Item>& after) {
        for (std::size_t key = 0; key < keysOf(Item()).size(); ++key) {
            std::array<std::vector<std::size_t>, 2> hashes;
            // What has a partner takes part under its id, and so keeps the others in their places.
            const auto hashOf = [key](const Item& item, bool isPaired) {
                return isPaired ? item.id.number() : std::hash<std::string>()(keysOf(item)[key]);
            };
            for (const Item& item : before)
                hashes[0].push_back(hashOf(item, m_taken.contains(item.id.number())));
            for (const Item& item : after)
                hashes[1].push_back(hashOf(item, static_cast<bool>(item.id)));
            std::size_t former = 0;
            std::size_t present = 0;
            for (const DiffStep step : diffLines(hashes[0], hashes[1])) {
                if (step == DiffStep::Keep && !after[present].id && m_taken.insert(before[former].id.number()).second)
                    after[present].id = before[former].id;
                former += step != DiffStep::Add;
                present += step != DiffStep::Remove;
            }
        }
    }

    std::set<std::uint32_t> m_taken;
    /// No module has so many values.
    std::uint32_t m_last = 1U << 30;
};

} // namespace

void alignIds(const FrozenFunction& before, FrozenFunction& after) {
    Aligner().align(before, after);
}

} // namespace irloom
