#include "model/text/splice/NumberChoice.h"

#include "model/core/Names.h"
#include "model/text/splice/Order.h"

#include <llvm/IR/Module.h>

namespace irloom {
namespace {

void rename(const TextWriter& writer, llvm::Value& value, std::string name) {
    writer.perform(
        [&value, held = std::move(name)]() mutable { value.setName(std::exchange(held, value.getName().str())); });
}

std::string stemFor(const llvm::Value& value, std::optional<std::size_t> number) {
    const char* stem = llvm::isa<llvm::BasicBlock>(value) ? "bb" : llvm::isa<llvm::Argument>(value) ? "arg" : "v";
    return stem + (number ? std::to_string(*number) : "");
}

/// Such a line needs no `%N =` for as long as its number is the next one.
std::unordered_set<ValueId> writtenWithoutResult(const TextItem& item) {
    std::unordered_set<ValueId> ids;
    for (std::size_t index = 1; index < item.partCount(); ++index) {
        if (item.part(index).kind == TextPart::Kind::Instruction && !item.codeOf(index).starts_with("%"))
            ids.insert(item.part(index).id);
    }
    return ids;
}

} // namespace

void numberLocals(const TextWriter& writer, llvm::Function& function, const TextItem& item, const PrintedItem& before,
                  const MovedIds& moved, Crowding crowding) {
    Snapshot& snapshot = writer.snapshot();
    const std::vector<llvm::Value*> locals = unnamedLocalsOf(function);
    std::vector<std::optional<std::size_t>> former;
    std::vector<std::optional<std::size_t>> unmoved;
    for (const llvm::Value* local : locals) {
        const auto found = before.numbers.find(snapshot.idOf(local).number());
        former.push_back(found == before.numbers.end() ? std::nullopt : std::optional<std::size_t>(found->second));
        unmoved.push_back(moved.contains(snapshot.idOf(local)) ? std::nullopt : former.back());
    }
    const std::vector<bool> keepsNumber = longestRise(unmoved);
    std::optional<std::unordered_set<ValueId>> bare;
    std::size_t next = 0;
    std::size_t nextKeeper = 0;
    for (const auto [index, local] : llvm::enumerate(locals)) {
        while (nextKeeper < locals.size() && (nextKeeper <= index || !keepsNumber[nextKeeper]))
            ++nextKeeper;
        const ValueId id = snapshot.idOf(local);
        const std::size_t limit =
            nextKeeper < locals.size() ? *former[nextKeeper] : std::numeric_limits<unsigned>::max();
        std::size_t number =
            former[index] >= next && (keepsNumber[index] || former[index] < limit) ? *former[index] : next;
        if (number > next && local->use_empty() && !local->isUsedByMetadata() &&
            (bare ? *bare : bare.emplace(writtenWithoutResult(item))).contains(id))
            number = next;
        // One whose name was just taken away is meant to have none.
        if (!keepsNumber[index] && number >= limit && crowding == Crowding::Name &&
            !llvm::is_contained(before.namedLocals, id)) {
            rename(writer, *local, freeLocalName(function, stemFor(*local, former[index])));
            continue;
        }
        writer.set(snapshot.annotations().localNumbers, id,
                   number > next ? std::optional<unsigned>(number) : std::nullopt);
        next = number + 1;
    }
}

void numberGlobal(const TextWriter& writer, llvm::GlobalValue& global, std::size_t index) {
    Snapshot& snapshot = writer.snapshot();
    auto& numbers = snapshot.annotations().globalNumbers;
    const GlobalId id = snapshot.idOf(&global);
    if (global.hasName())
        return writer.set(numbers, id, std::nullopt);
    if (numbers.contains(id))
        return;
    const auto isNumbered = [&](const TextItem& item) { return item.owner() != id && numbers.contains(item.owner()); };
    if (llvm::any_of(llvm::ArrayRef(writer.items()).drop_front(index), isNumbered))
        return rename(writer, global, freeGlobalName(snapshot.module(), "unnamed"));
    unsigned next = 0;
    for (const auto& [other, number] : numbers)
        next = std::max(next, number + 1);
    writer.set(numbers, id, next);
}

} // namespace irloom
