#include "codegen/worker/prove/encoding/Objects.h"

#include "model/core/Names.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace irloom::prove {

namespace {

/// Globals of two modules are the same if this is. Passes rename constants whose address does not matter.
std::string keyOf(const llvm::GlobalObject& global) {
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    if (!variable)
        return nameOf(global);
    const bool isFixed = variable->isConstant() && variable->hasDefinitiveInitializer();
    const bool isNameless =
        isFixed && variable->hasGlobalUnnamedAddr() && llvm::isa<llvm::ConstantData>(variable->getInitializer());
    return (isNameless ? "" : nameOf(global)) + (variable->isConstant() ? " constant " : " ") +
           nameOf(*variable->getValueType()) + (isFixed ? nameOf(*variable->getInitializer()) : "");
}

std::vector<const llvm::AllocaInst*> objectsOnStackOf(const llvm::Function& function) {
    std::vector<const llvm::AllocaInst*> slots;
    for (const llvm::Instruction& instruction : function.getEntryBlock()) {
        if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
            slot && slot->isStaticAlloca() && !isPlainSlot(*slot))
            slots.push_back(slot);
    }
    return slots;
}

std::optional<std::uint64_t> bytesIn(const llvm::AllocaInst& slot) {
    const std::optional<llvm::TypeSize> size = slot.getAllocationSize(slot.getDataLayout());
    return size && !size->isScalable() ? std::optional(size->getFixedValue()) : std::nullopt;
}

} // namespace

bool isPlainSlot(const llvm::AllocaInst& slot) {
    return slot.isStaticAlloca() && !slot.isArrayAllocation() &&
           llvm::all_of(slot.users(), [&](const llvm::User* user) {
               const auto* write = llvm::dyn_cast<llvm::StoreInst>(user);
               const auto* read = llvm::dyn_cast<llvm::LoadInst>(user);
               if (write ? !write->isSimple() || write->getValueOperand() == &slot : !read || !read->isSimple())
                   return llvm::cast<llvm::Instruction>(user)->isLifetimeStartOrEnd();
               return llvm::getLoadStoreType(user) == slot.getAllocatedType() &&
                      llvm::getLoadStoreAlignment(user) <= slot.getAlign();
           });
}

bool hasLifetimeMarkers(const llvm::AllocaInst& slot) {
    return llvm::any_of(slot.users(), [](const llvm::User* user) {
        const auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
        return marker && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start;
    });
}

bool mayEscape(const llvm::Value& pointer) {
    llvm::SmallPtrSet<const llvm::Value*, 16> seen{&pointer};
    for (llvm::SmallVector<const llvm::Value*> waiting{&pointer}; !waiting.empty();) {
        for (const llvm::Use& use : waiting.pop_back_val()->uses()) {
            const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
            if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst>(user)) {
                if (seen.insert(user).second)
                    waiting.push_back(user);
            } else if (!llvm::isa<llvm::LoadInst, llvm::ICmpInst, llvm::MemIntrinsic, llvm::AssumeInst>(user) &&
                       !user->isLifetimeStartOrEnd() &&
                       !(llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1)) {
                return true;
            }
        }
    }
    return false;
}

Objects::Objects(const Pair& pair)
    : m_pointerBits(pair.source.getDataLayout().getPointerSizeInBits()), m_source(pair.source), m_target(pair.target) {
    m_known[0] = {.size = 0};
    for (const Side side : {Side::Source, Side::Target})
        addGlobalsOf(pair[side], side);
    addParameters(pair);
    addAllocas(pair);
}

void Objects::addGlobalsOf(const llvm::Value& start, Side side) {
    llvm::SmallPtrSet<const llvm::Value*, 32> seen{&start};
    for (llvm::SmallVector<const llvm::Value*> waiting{&start}; !waiting.empty();) {
        const auto& user = *llvm::cast<llvm::User>(waiting.pop_back_val());
        const auto visit = [&](const llvm::User& each) {
            for (const llvm::Value* operand : each.operand_values()) {
                if (llvm::isa<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand) &&
                    seen.insert(operand).second)
                    waiting.push_back(operand);
            }
        };
        if (const auto* global = llvm::dyn_cast<llvm::GlobalObject>(&user))
            addGlobal(*global, side);
        if (const auto* function = llvm::dyn_cast<llvm::Function>(&user))
            llvm::for_each(llvm::instructions(*function), visit);
        else if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&user);
                 !variable || variable->isConstant())
            visit(user);
    }
}

void Objects::addGlobal(const llvm::GlobalObject& global, Side side) {
    // Where the target calls itself, that answers to the source calling itself.
    const std::string key = keyOf(side == Side::Target && &global == &m_target ? m_source : global);
    const auto [entry, isNew] = m_globalsByKey.try_emplace(key, m_globalsByKey.size() + 1);
    if (entry->second >= firstPrivate / 2)
        throw Unmodelled{"code that reaches more than 1,000 globals"};
    m_numbers[indexOf(side)][&global] = entry->second;
    Known& known = m_known[entry->second];
    const llvm::DataLayout& layout = global.getDataLayout();
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    const llvm::Align alignment = global.getPointerAlignment(layout);
    if (!isNew && side == Side::Target && alignment < known.alignment && known.origin->getName() == global.getName())
        throw Unmodelled{"a global that has lost alignment", &global};
    const bool isSized = variable && variable->getValueType()->isSized();
    const std::uint64_t size = isSized ? layout.getTypeAllocSize(variable->getValueType()).getKnownMinValue() : 0;
    const bool isExact = !variable || (!variable->isDeclaration() && !variable->isInterposable());
    known = {&global, isExact ? std::optional(size) : std::nullopt, size, alignment, !isNew};
}

unsigned Objects::nextLocal(bool escapes) {
    const unsigned next = m_nextLocal[escapes ? 1 : 0]++;
    if (next == (escapes ? (1U << objectBits) - 1 : ofNumbers))
        throw Unmodelled{"more than 1,000 objects on the stack"};
    return next;
}

void Objects::addParameters(const Pair& pair) {
    for (const auto& [before, after] : llvm::zip(pair.source.args(), pair.target.args())) {
        if (!before.getType()->isPointerTy() || !(before.hasNoAliasAttr() || before.hasByValAttr()))
            continue;
        const unsigned own = nextLocal(mayEscape(before) || mayEscape(after));
        m_numbers[0][&before] = m_numbers[1][&after] = own;
        m_known[own] = {.origin = &after, .isInBoth = true};
        if (llvm::Type* type = before.getParamByValType()) {
            m_known[own].size = pair.source.getDataLayout().getTypeAllocSize(type);
            m_known[own].alignment = before.getParamAlign().value_or(pair.source.getDataLayout().getABITypeAlign(type));
        }
    }
}

/// Any pairing is sound, since the source may have its objects wherever the target has some like them.
void Objects::addAllocas(const Pair& pair) {
    std::vector<const llvm::AllocaInst*> unpaired = objectsOnStackOf(pair.source);
    std::vector<std::uint64_t> escapingSizes;
    for (const llvm::AllocaInst* slot : objectsOnStackOf(pair.target)) {
        const auto isAlike = [&](const llvm::AllocaInst* other) {
            return bytesIn(*other) == bytesIn(*slot) && other->getAlign() <= slot->getAlign();
        };
        auto partner = llvm::find_if(unpaired, [&](const llvm::AllocaInst* other) {
            return isAlike(other) && slot->hasName() && other->getName() == slot->getName();
        });
        if (partner == unpaired.end())
            partner = llvm::find_if(unpaired, [&](const llvm::AllocaInst* other) {
                return isAlike(other) && mayEscape(*other) == mayEscape(*slot);
            });
        const bool isPaired = partner != unpaired.end();
        const bool escapes = mayEscape(*slot) || (isPaired && mayEscape(**partner));
        const unsigned own = nextLocal(escapes);
        m_known[own] = {slot, bytesIn(*slot), 0, slot->getAlign(), isPaired};
        m_numbers[1][slot] = own;
        if (escapes) {
            m_pairsLocalsSurely &= isPaired && !llvm::is_contained(escapingSizes, bytesIn(*slot).value_or(0));
            escapingSizes.push_back(bytesIn(*slot).value_or(0));
        }
        if (isPaired) {
            m_numbers[0][*partner] = own;
            unpaired.erase(partner);
        }
    }
    for (const llvm::AllocaInst* slot : unpaired)
        m_numbers[0][slot] = add(*slot);
}

unsigned Objects::add(const llvm::AllocaInst& slot) {
    const unsigned own = nextLocal(mayEscape(slot));
    m_pairsLocalsSurely &= own < firstEscaping;
    m_known[own] = {&slot, bytesIn(slot), 0, slot.getAlign()};
    return own;
}

unsigned Objects::numberOf(const llvm::Value& value, Side side) const {
    return m_numbers[indexOf(side)].lookup(&value);
}

const Objects::Known* Objects::find(const Term& object) const {
    const auto found = object.is_numeral() ? m_known.find(object.get_numeral_uint()) : m_known.end();
    return found == m_known.end() ? nullptr : &found->second;
}

Term Objects::isLocal(const Term& object) {
    return object.decl().decl_kind() == Z3_OP_ZERO_EXT ? truth(false)
                                                       : folded(z3::uge(object, number(firstPrivate, objectBits)));
}

Term Objects::isEscaping(const Term& object) {
    return both(isLocal(object), folded(z3::uge(object, number(firstEscaping, objectBits))));
}

void Objects::introduce(const Term& object) {
    if (!m_introduced.try_emplace(object.id(), object).second)
        return;
    const z3::sort word = smt().bv_sort(m_pointerBits);
    const Term base = unknown("base", object, word);
    const Term size = unknown("size", object, word);
    const Term zero = number(0, m_pointerBits);
    // No object is larger than half of all addresses, lies at null, or reaches the last address.
    m_axioms.push_back(choose(equal(object, number(0, objectBits)), base == zero && size == zero,
                              base != zero && size >= zero && z3::ult(base, ~size)));
    const Known* known = find(object);
    if (!known) {
        // It may turn out to be any of those.
        for (const unsigned each : llvm::to_vector(llvm::make_first_range(m_known))) {
            if (!isSameObject(object, number(each, objectBits)).is_false())
                introduce(number(each, objectBits));
        }
        return;
    }
    m_axioms.push_back(known->size ? size == number(*known->size, m_pointerBits)
                                   : z3::uge(size, number(known->leastSize, m_pointerBits)));
    if (known->alignment > 1)
        m_axioms.push_back(slice(base, 0, llvm::Log2(known->alignment)) == 0);
    m_axioms.push_back(unknown("writable", object, smt().bool_sort()) == isWritable(object));
}

Term Objects::baseOf(const Term& object) {
    introduce(object);
    return unknown("base", object, smt().bv_sort(m_pointerBits));
}

Term Objects::sizeOf(const Term& object) {
    introduce(object);
    const Known* known = find(object);
    return known && known->size ? number(*known->size, m_pointerBits)
                                : unknown("size", object, smt().bv_sort(m_pointerBits));
}

Term Objects::isWritable(const Term& object) {
    introduce(object);
    const Known* known = find(object);
    const auto* parameter = known ? llvm::dyn_cast_or_null<llvm::Argument>(known->origin) : nullptr;
    if (!known || (parameter && !parameter->hasByValAttr()))
        return unknown("writable", object, smt().bool_sort());
    const auto* variable = llvm::dyn_cast_or_null<llvm::GlobalVariable>(known->origin);
    return truth(variable ? !variable->isConstant() : known->origin && !llvm::isa<llvm::Function>(known->origin));
}

Term Objects::isAllocated(const Term& object, const Term& epoch) {
    const Known* known = find(object);
    const auto* parameter = known ? llvm::dyn_cast_or_null<llvm::Argument>(known->origin) : nullptr;
    if (known && (!parameter || parameter->hasByValAttr()))
        return truth(true);
    if (known)
        return unknown("allocated",
                       {object, object.get_numeral_uint() < firstEscaping ? number(0, widthOf(epoch)) : epoch},
                       smt().bool_sort());
    Term isPermanent = z3::ule(object, number(m_globalsByKey.size(), objectBits));
    for (const auto& [own, each] : m_known) {
        if (own >= firstPrivate)
            isPermanent = choose(isSameObject(object, number(own, objectBits)),
                                 isAllocated(number(own, objectBits), epoch), isPermanent);
    }
    return either(isPermanent, both(no(isLocal(object)), unknown("allocated", {object, epoch}, smt().bool_sort())));
}

Term Objects::holds(const Lane& pointer, const Term& size) {
    const Term room = sizeOf(pointer.object);
    return both(folded(z3::ule(size, room)),
                folded(z3::ule(distance(pointer.bits, baseOf(pointer.object)), distance(room, size))));
}

Term Objects::isAligned(const Lane& pointer, llvm::Align alignment) {
    if (alignment == 1)
        return truth(true);
    const Known* known = find(pointer.object);
    const Term address =
        known && known->alignment >= alignment ? distance(pointer.bits, baseOf(pointer.object)) : pointer.bits;
    const unsigned width = std::min(llvm::Log2(alignment), m_pointerBits);
    return equal(slice(address, 0, width), number(0, width));
}

Term Objects::areApart(const Term& first, const Term& second) {
    const auto isBelow = [&](const Term& lower, const Term& upper) {
        return z3::ule(baseOf(lower) + sizeOf(lower), baseOf(upper));
    };
    return isBelow(first, second) || isBelow(second, first);
}

} // namespace irloom::prove
