#include "codegen/worker/step/session/Leaks.h"

#include "model/core/Names.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/Endian.h>

namespace irloom::step {

namespace {

constexpr std::size_t mostPlaces = 20;

bool isLiveBlock(const Object& object) {
    return object.kind == Object::Kind::Heap && object.life == Object::Life::Live;
}

/// Any word that holds an address counts, since a program may keep a pointer as an integer.
std::vector<bool> reachedSlots(const Machine& machine) {
    const Memory& memory = machine.memory();
    std::vector<bool> reached(memory.objects().size());
    std::vector<const Object*> waiting;
    const auto reach = [&](Address address) {
        const Object* object = memory.ownerOf({address});
        if (object && isLiveBlock(*object) && object->spans(address) && !reached[memory.slotOf(*object)]) {
            reached[memory.slotOf(*object)] = true;
            waiting.push_back(object);
        }
    };
    for (const Object& object : memory.objects()) {
        if (object.life == Object::Life::Live && object.kind != Object::Kind::Heap)
            waiting.push_back(&object);
    }
    const State& state = machine.state();
    // After `exit`, the values of the calls that were under way still count.
    for (const Cell& cell : state.exitStatus ? state.cells : state.result.value_or(std::vector<Cell>()))
        reach(cell.bits);
    const unsigned size = memory.pointerBits() / 8;
    const auto order = memory.isBigEndian() ? llvm::endianness::big : llvm::endianness::little;
    while (!waiting.empty()) {
        const Object& object = *waiting.back();
        waiting.pop_back();
        for (Address at = object.base; object.holds(at, size); at += size) {
            const char* bytes = memory.rawBytes(at, size).data();
            reach(size == 8 ? llvm::support::endian::read64(bytes, order)
                            : llvm::support::endian::read32(bytes, order));
        }
    }
    return reached;
}

} // namespace

std::vector<Note> leaksOf(const Machine& machine) {
    const Memory& memory = machine.memory();
    if (llvm::none_of(memory.objects(), isLiveBlock))
        return {};
    struct Loss {
        std::uint64_t blocks = 0;
        std::uint64_t bytes = 0;
    };
    llvm::MapVector<const llvm::Value*, Loss> losses;
    const std::vector<bool> reached = reachedSlots(machine);
    for (const Object& object : memory.objects()) {
        if (isLiveBlock(object) && !reached[memory.slotOf(object)]) {
            ++losses[object.source].blocks;
            losses[object.source].bytes += object.size;
        }
    }
    auto largest = losses.takeVector();
    std::ranges::sort(largest, std::greater(), [](const auto& each) { return each.second.bytes; });
    std::vector<Note> notes;
    for (const auto& [place, loss] : llvm::ArrayRef(largest).take_front(mostPlaces))
        notes.push_back({place, sentence("A leak: {0} in {1} made here, never freed, and with no pointer left to {2}.",
                                         counted(loss.bytes, "byte"), counted(loss.blocks, "heap block"),
                                         loss.blocks == 1 ? "it" : "them")});
    if (largest.size() > mostPlaces)
        notes.push_back(
            {nullptr, sentence("Smaller leaks were made in {0} more.", counted(largest.size() - mostPlaces, "place"))});
    return notes;
}

} // namespace irloom::step
