#include "codegen/worker/step/session/Picturing.h"

#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/session/HeapTypes.h"
#include "codegen/worker/step/session/ObjectFields.h"
#include "codegen/worker/step/session/SourceTypes.h"
#include "codegen/worker/step/session/Variables.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

namespace irloom::step {

namespace {

constexpr std::size_t mostPicturedFrames = 12;
constexpr std::size_t mostFieldsOfBox = 100;
constexpr std::size_t mostBlocks = 80;

struct Box {
    MemoryBox::Kind kind;
    std::string title;
    std::vector<PlacedField> fields;
};

bool isPictured(const Object& object) {
    return object.life == Object::Life::Live && object.size > 0 && object.source && !object.isLibrarys;
}

bool isUsersGlobal(const Object& object) {
    const auto* global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(object.source);
    // With LLVM's own go the tables and guards of C++, and what its library's headers define.
    return global && isPictured(object) && !global->isDeclaration() &&
           llvm::none_of(std::array{"llvm.", "_ZT", "_ZG", "_ZSt", "_ZNSt"},
                         [&](const char* start) { return global->getName().starts_with(start); });
}

/// The pointers among a call's values that it has computed and may still use, but for those that are only a variable's
/// name.
std::vector<const llvm::Value*> pointersInUse(const llvm::Instruction& current) {
    auto& function = const_cast<llvm::Function&>(*current.getFunction());
    const llvm::DominatorTree tree(function);
    const auto isStillUsed = [&](const llvm::Value& value) {
        return llvm::any_of(value.users(), [&](const llvm::User* user) {
            const auto* instruction = llvm::cast<llvm::Instruction>(user);
            return llvm::isa<llvm::PHINode>(instruction) || !tree.dominates(instruction, &current);
        });
    };
    std::vector<const llvm::Value*> pointers;
    for (const llvm::Argument& argument : function.args()) {
        if (argument.getType()->isPointerTy() && isStillUsed(argument))
            pointers.push_back(&argument);
    }
    for (const llvm::Instruction& each : llvm::instructions(function)) {
        if (each.getType()->isPointerTy() && !llvm::isa<llvm::AllocaInst>(each) && tree.dominates(&each, &current) &&
            isStillUsed(each))
            pointers.push_back(&each);
    }
    return pointers;
}

class Picturer {
public:
    Picturer(const Machine& machine, const DebugFacts& facts, Radix radix)
        : m_machine(machine), m_memory(machine.memory()), m_facts(facts), m_reader(machine, radix) {}

    MemoryPicture picture(llvm::ArrayRef<PicturedCall> calls) && {
        m_boxes.push_back({MemoryBox::Kind::Globals, "globals"});
        for (const Object& object : m_memory.objects()) {
            // Constants come up only if something points at them.
            if (isUsersGlobal(object) &&
                (!object.isConstant || !llvm::cast<llvm::GlobalValue>(object.source)->hasPrivateLinkage()))
                addVariable(0, object);
        }
        m_leftOut += calls.size() - std::min(calls.size(), mostPicturedFrames);
        for (const PicturedCall& call : llvm::reverse(calls.take_front(mostPicturedFrames)))
            addFrame(call);
        m_firstBlock = m_boxes.size();
        for (std::size_t box = m_firstBlock; box-- > 0;)
            followPointersOf(box);
        addRestOfHeap();
        return finish();
    }

private:
    /// The fields of a box that are one object's.
    struct Home {
        std::size_t box = 0;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void house(const Object& object, std::size_t box, const std::vector<PlacedField>& fields) {
        m_homes[object.serial] = {box, m_boxes[box].fields.size(), fields.size()};
        llvm::append_range(m_boxes[box].fields, fields);
    }

    void addVariable(std::size_t box, const Object& object) {
        if (m_boxes[box].fields.size() >= mostFieldsOfBox)
            return void(++m_leftOut);
        const llvm::DIVariable* variable = m_facts.variableIn(object.source);
        const std::string name = variable && !variable->getName().empty() ? variable->getName().str() : object.name();
        if (variable && sizeOf(variable->getType(), m_memory) == object.size)
            return house(object, box, m_reader.read(object, name, *variable->getType()));
        const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(object.source);
        const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object.source);
        llvm::Type* type = slot ? slot->getAllocatedType() : global ? global->getValueType() : nullptr;
        house(object, box,
              type && !type->isScalableTy() ? m_reader.read(object, name, *type) : m_reader.readUntyped(object, name));
    }

    void addFrame(const PicturedCall& call) {
        const State& state = m_machine.state();
        const Frame& frame = state.frames[call.depth];
        const std::size_t box = m_boxes.size();
        m_boxes.push_back({MemoryBox::Kind::Frame, nameOf(*frame.code->function)});
        const std::size_t end =
            call.depth + 1 < state.frames.size() ? state.frames[call.depth + 1].firstObject : state.stackObjects.size();
        const auto slots = llvm::ArrayRef(state.stackObjects).slice(frame.firstObject, end - frame.firstObject);
        const auto isNamed = [this](Slot slot) { return m_facts.variableIn(m_memory.object(slot).source) != nullptr; };
        const bool hasNames = llvm::any_of(slots, isNamed);
        for (const Slot slot : slots) {
            if (const Object& object = m_memory.object(slot); isPictured(object) && (isNamed(slot) || !hasNames))
                addVariable(box, object);
            else if (isPictured(object))
                m_temporaries[object.serial] = box;
        }
        const LocalNames names(*frame.code->function);
        for (const llvm::Value* value : pointersInUse(*call.instruction)) {
            if (const std::optional<Lane> lane = laneOf(m_machine, frame, value);
                lane && m_boxes[box].fields.size() < mostFieldsOfBox)
                m_boxes[box].fields.push_back(m_reader.pointerField(names(*value), *lane));
        }
    }

    /// A block that is larger than the pointer's class may be of a derived one, and is then no array.
    bool fits(const llvm::DIType* type, const Object& block) const {
        const std::uint64_t size = sizeOf(type, m_memory);
        const auto* call = llvm::dyn_cast_or_null<llvm::CallBase>(block.source);
        const bool isOneObject = block.allocator == Object::Allocator::New && call && call->getCalledFunction() &&
                                 call->getCalledFunction()->getName().starts_with("_Znw");
        const auto* record = llvm::dyn_cast_or_null<llvm::DICompositeType>(plainType(type));
        const bool mayBeBase = record && record->getVTableHolder() && block.allocator != Object::Allocator::NewArray;
        return size > 0 && (isOneObject || mayBeBase ? block.size == size : block.size % size == 0);
    }

    void addBlock(const Object& block, const llvm::DIType* declared) {
        if (fits(declared, block))
            m_declaredTypes.try_emplace(block.source, declared);
        else
            declared = m_declaredTypes.lookup(block.source);
        const auto titled = [&](const std::string& type, std::uint64_t size) {
            return sentence("block {0}: {1}", block.number,
                            size == block.size ? type : sentence("{0} × {1}", block.size / size, type));
        };
        const std::size_t box = m_boxes.size();
        if (fits(declared, block)) {
            m_boxes.push_back({MemoryBox::Kind::Heap, titled(typeName(declared), sizeOf(declared, m_memory))});
            house(block, box, m_reader.read(block, "", *declared));
        } else if (llvm::Type* type = typeOfBlocksFrom(*block.source, block.size, m_machine.layout())) {
            m_boxes.push_back(
                {MemoryBox::Kind::Heap, titled(nameOf(*type), m_machine.layout().getTypeAllocSize(type))});
            house(block, box, m_reader.read(block, "", *type));
        } else {
            m_boxes.push_back({MemoryBox::Kind::Heap, titled(counted(block.size, "byte"), block.size)});
            house(block, box, m_reader.readUntyped(block, ""));
        }
    }

    void addGone(const Object& object) {
        m_boxes.push_back({MemoryBox::Kind::Gone, object.kind == Object::Kind::Heap
                                                      ? sentence("block {0}: freed", object.number)
                                                      : object.name() + ": ended"});
        house(object, m_boxes.size() - 1, {});
    }

    bool hasRoom() const { return m_boxes.size() - m_firstBlock < mostBlocks; }

    /// Pointers that say what they lead to come first.
    void followPointersOf(std::size_t box) {
        std::vector<PlacedField> fields = m_boxes[box].fields;
        for (const bool isTyped : {true, false}) {
            for (const PlacedField& field : fields) {
                const Object* target = field.pointer ? m_memory.ownerOf(*field.pointer) : nullptr;
                if (!target || (field.pointee != nullptr) != isTyped || m_homes.contains(target->serial) || !hasRoom())
                    continue;
                if (target->life != Object::Life::Live)
                    addGone(*target);
                else if (target->kind == Object::Kind::Heap && isPictured(*target))
                    addBlock(*target, field.pointer->address == target->base ? field.pointee : nullptr);
                else if (m_temporaries.contains(target->serial))
                    addVariable(m_temporaries[target->serial], *target);
                else if (isUsersGlobal(*target) && !field.shown.text.starts_with('"'))
                    addVariable(0, *target);
            }
        }
    }

    void addRestOfHeap() {
        std::size_t followed = m_firstBlock;
        const auto followNew = [&] {
            for (; followed < m_boxes.size(); ++followed)
                followPointersOf(followed);
        };
        followNew();
        std::vector<const Object*> blocks;
        for (const Object& object : m_memory.objects()) {
            if (object.kind == Object::Kind::Heap && isPictured(object))
                blocks.push_back(&object);
        }
        const std::size_t sorted = std::min(blocks.size(), mostBlocks);
        std::ranges::partial_sort(blocks, blocks.begin() + static_cast<std::ptrdiff_t>(sorted), {}, &Object::serial);
        for (const Object* block : llvm::ArrayRef(blocks).take_front(sorted)) {
            if (hasRoom() && !m_homes.contains(block->serial))
                addBlock(*block, nullptr);
            followNew();
        }
        m_leftOut += llvm::count_if(blocks, [this](const Object* block) { return !m_homes.contains(block->serial); });
    }

    /// A pointer past either end of its object gets no arrow, and its text says where it is.
    std::optional<MemoryField::Target> targetOf(Pointer pointer) const {
        const Object* object = m_memory.ownerOf(pointer);
        const auto found = object ? m_homes.find(object->serial) : m_homes.end();
        if (found == m_homes.end())
            return std::nullopt;
        const auto [box, first, count] = found->second;
        if (count == 0 || (box >= m_firstBlock && pointer.address == object->base))
            return MemoryField::Target{box};
        std::optional<MemoryField::Target> target;
        for (std::size_t field = first; field < first + count && object->holds(pointer.address, 1); ++field) {
            const Address start = m_boxes[box].fields[field].address;
            if (start <= pointer.address && (!target || start > m_boxes[box].fields[*target->field].address))
                target = {box, field};
        }
        return target;
    }

    MemoryPicture finish() const {
        MemoryPicture picture{.leftOut = m_leftOut};
        for (const Box& box : m_boxes) {
            picture.boxes.push_back({box.kind, box.title});
            for (const PlacedField& field : box.fields)
                picture.boxes.back().fields.emplace_back(field.shown).target =
                    field.pointer ? targetOf(*field.pointer) : std::nullopt;
        }
        return picture;
    }

    const Machine& m_machine;
    const Memory& m_memory;
    const DebugFacts& m_facts;
    FieldReader m_reader;
    std::vector<Box> m_boxes;
    /// By the object's serial number.
    std::unordered_map<std::uint32_t, Home> m_homes;
    /// The frames of what a compiler has put beside the source's variables. That is drawn only if something points at
    /// it.
    std::unordered_map<std::uint32_t, std::size_t> m_temporaries;
    /// What a pointer has said of some block from each call.
    llvm::DenseMap<const llvm::Value*, const llvm::DIType*> m_declaredTypes;
    std::size_t m_firstBlock = 0;
    std::size_t m_leftOut = 0;
};

} // namespace

MemoryPicture pictureMemory(const Machine& machine, llvm::ArrayRef<PicturedCall> calls, const DebugFacts& facts,
                            Radix radix) {
    return Picturer(machine, facts, radix).picture(calls);
}

} // namespace irloom::step
