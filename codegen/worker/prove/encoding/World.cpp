#include "codegen/worker/prove/encoding/World.h"

#include "model/core/Names.h"

namespace irloom::prove {

namespace {

constexpr std::size_t mostScalars = 512;

void addScalars(llvm::Type& type, llvm::SmallVector<llvm::Type*, 1>& scalars) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
    const std::uint64_t count = vector ? vector->getNumElements() : type.isArrayTy() ? type.getArrayNumElements() : 0;
    if (count > mostScalars || scalars.size() > mostScalars)
        throw Unmodelled{"a value of more than 512 parts"};
    if (type.isStructTy()) {
        for (llvm::Type* field : type.subtypes())
            addScalars(*field, scalars);
    } else if (vector || type.isArrayTy()) {
        for (std::uint64_t index = 0; index < count; ++index)
            addScalars(*type.getContainedType(0), scalars);
    } else if ((type.isIntegerTy() && type.getIntegerBitWidth() <= 1024) || (type.isIEEELikeFPTy()) ||
               (type.isPointerTy() && type.getPointerAddressSpace() == 0)) {
        scalars.push_back(&type);
    } else if (!type.isVoidTy()) {
        throw Unmodelled{"the type " + nameOf(type)};
    }
}

Term outsideObject(const Term& narrow) {
    return z3::zext(narrow, 1);
}

} // namespace

llvm::SmallVector<llvm::Type*, 1> scalarsOf(llvm::Type& type) {
    llvm::SmallVector<llvm::Type*, 1> scalars;
    addScalars(type, scalars);
    return scalars;
}

unsigned bitsIn(llvm::Type& scalar, const llvm::DataLayout& layout) {
    return layout.getTypeSizeInBits(&scalar).getFixedValue();
}

World::World(const Pair& pair, Options options) : m_pair(pair), m_options(options), m_objects(pair) {
    const llvm::DataLayout& layout = pair.source.getDataLayout();
    for (const llvm::Argument& argument : pair.source.args()) {
        Lanes& lanes = m_arguments.emplace_back();
        for (llvm::Type* scalar : scalarsOf(*argument.getType())) {
            lanes.push_back({freshBits(bitsIn(*scalar, layout)), freshTruth()});
            if (scalar->isPointerTy())
                lanes.back().object = outsideObject(freshBits(objectBits - 1));
        }
        if (const unsigned own = m_objects.numberOf(argument, Side::Source))
            lanes.front().object = number(own, objectBits);
        if (argument.hasByValAttr())
            lanes.front() = {m_objects.baseOf(lanes.front().object), truth(false), lanes.front().object};
    }
    m_initialHeap = Heap([](const Term& object, const Term& address) {
        return Lane{unknown("initial", {object, address}, smt().bv_sort(8)),
                    unknown("initial.poison", {object, address}, smt().bool_sort()),
                    outsideObject(unknown("initial.object", {object, address}, smt().bv_sort(objectBits - 1)))};
    });
}

Term World::objectFromOutside(const Term& any) const {
    const Term low = slice(any, 0, objectBits - 1);
    return choose(isSet(slice(any, objectBits - 1, 1)) && !m_isRealistic,
                  any | number(Objects::firstEscaping, objectBits), z3::concat(number(0, 1), low));
}

Lanes World::answer(const std::string& name, llvm::ArrayRef<Term> key, llvm::Type& type,
                    const llvm::DataLayout& layout) {
    Lanes lanes;
    for (llvm::Type* scalar : scalarsOf(type)) {
        const std::string own = name + "." + std::to_string(lanes.size());
        lanes.push_back({unknown(own, key, smt().bv_sort(bitsIn(*scalar, layout))),
                         unknown(own + ".poison", key, smt().bool_sort())});
        if (!scalar->isPointerTy())
            continue;
        lanes.back().object = objectFromOutside(unknown(own + ".object", key, smt().bv_sort(objectBits)));
        lanes.back().parameter = choose(m_isRealistic, number(0, parameterBits),
                                        unknown(own + ".parameter", key, smt().bv_sort(parameterBits)));
    }
    return lanes;
}

Heap World::heapAfterCall(const Term& index) {
    return Heap([this, index](const Term& object, const Term& address) {
        const std::array key{index, object, address};
        return Lane{unknown("after", key, smt().bv_sort(8)), unknown("after.poison", key, smt().bool_sort()),
                    objectFromOutside(unknown("after.object", key, smt().bv_sort(objectBits))),
                    choose(m_isRealistic, number(0, parameterBits),
                           unknown("after.parameter", key, smt().bv_sort(parameterBits)))};
    });
}

Heap World::anyHeap() {
    return Heap([name = "heap" + std::to_string(m_heapCount++)](const Term& object, const Term& address) {
        const std::array key{object, address};
        return Lane{unknown(name, key, smt().bv_sort(8)), unknown(name + ".poison", key, smt().bool_sort()),
                    unknown(name + ".object", key, smt().bv_sort(objectBits)),
                    unknown(name + ".parameter", key, smt().bv_sort(parameterBits)),
                    both(Objects::isLocal(object), unknown(name + ".uninitialised", key, smt().bool_sort()))};
    });
}

Term World::choice(Side side, const std::string& what, llvm::ArrayRef<Term> inputs, const Term& usual) {
    std::string key = what + usual.get_sort().to_string();
    for (const Term& input : inputs)
        key += " " + std::to_string(input.id());
    llvm::append_range(m_choiceInputs, inputs);
    key += "#" + std::to_string(m_occurrences[indexOf(side)][key]++);
    if (side == Side::Source && !m_options.leavesChoicesOpen) {
        const auto found = m_targetChoices.find(key);
        return m_choices[0].emplace_back(found == m_targetChoices.end() ? usual : found->second);
    }
    const Term chosen = m_choices[indexOf(side)].emplace_back(fresh(usual.get_sort()));
    if (side == Side::Target)
        m_targetChoices.emplace(key, chosen);
    return chosen;
}

Term World::axioms() const {
    z3::expr_vector all(smt());
    for (const Term& axiom : llvm::concat<const Term>(m_axioms, m_objects.axioms()))
        all.push_back(axiom);
    return z3::mk_and(all);
}

void World::noteAddressTaken(const Term& object) {
    m_addressed.try_emplace(object.id(), object);
}

Term World::realism() {
    constexpr std::size_t mostAddressed = 12;
    Term all = m_addressed.size() <= mostAddressed ? m_realism : truth(false);
    for (auto first = m_addressed.begin(); first != m_addressed.end() && !all.is_false(); ++first) {
        for (auto second = std::next(first); second != m_addressed.end(); ++second)
            all = both(all, either(equal(first->second, second->second),
                                   m_objects.areApart(first->second, second->second) &&
                                       m_objects.baseOf(first->second) != m_objects.baseOf(second->second)));
    }
    return all;
}

void World::spendInstruction() {
    constexpr unsigned mostInstructions = 40'000;
    if (++m_instructionCount > mostInstructions)
        throw Unmodelled{"code of this size"};
}

Term World::isInternal(const Term& object) const {
    Term isOne = truth(false);
    for (const auto& [own, known] : m_objects.known()) {
        const auto* variable = llvm::dyn_cast_or_null<llvm::GlobalVariable>(known.origin);
        if (variable && variable->hasLocalLinkage() && !variable->isConstant())
            isOne = either(isOne, isSameObject(object, number(own, objectBits)));
    }
    return isOne;
}

} // namespace irloom::prove
