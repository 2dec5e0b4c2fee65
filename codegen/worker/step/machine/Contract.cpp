#include "codegen/worker/step/machine/Contract.h"

#include "codegen/worker/step/machine/Stop.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace irloom::step {

namespace {

const llvm::APInt& numberIn(const llvm::MDNode& node, unsigned index) {
    return llvm::mdconst::extract<llvm::ConstantInt>(node.getOperand(index))->getValue();
}

} // namespace

Contract::Contract(llvm::AttributeSet attributes, llvm::Type& type)
    : m_type(&type), m_isDefined(attributes.hasAttribute(llvm::Attribute::NoUndef)),
      m_isNonNull(attributes.hasAttribute(llvm::Attribute::NonNull)),
      m_dereferenceable(attributes.getDereferenceableBytes()), m_excluded(attributes.getNoFPClass()) {
    if (!attributes.hasAttribute(llvm::Attribute::ByVal))
        m_alignment = attributes.getAlignment().valueOrOne().value();
    if (attributes.hasAttribute(llvm::Attribute::Range))
        m_ranges.push_back(attributes.getAttribute(llvm::Attribute::Range).getRange());
    noteNeeds();
}

Contract::Contract(const llvm::LoadInst& load)
    : m_type(load.getType()), m_isDefined(load.hasMetadata(llvm::LLVMContext::MD_noundef)),
      m_isNonNull(load.hasMetadata(llvm::LLVMContext::MD_nonnull)) {
    if (const llvm::MDNode* alignment = load.getMetadata(llvm::LLVMContext::MD_align))
        m_alignment = numberIn(*alignment, 0).getZExtValue();
    const llvm::MDNode* ranges = load.getMetadata(llvm::LLVMContext::MD_range);
    for (unsigned index = 0; ranges && index < ranges->getNumOperands(); index += 2)
        m_ranges.emplace_back(numberIn(*ranges, index), numberIn(*ranges, index + 1));
    noteNeeds();
}

void Contract::noteNeeds() {
    m_isDefined = (m_isDefined || m_dereferenceable > 0) && cellCount(*m_type) > 0;
    m_needsLook = m_isNonNull || m_alignment > 1 || m_dereferenceable > 0 || !m_ranges.empty() ||
                  m_excluded != llvm::fcNone || (m_isDefined && cellCount(*m_type) > 1);
}

bool Contract::isKeptBy(const llvm::APInt& bits, const llvm::Type& scalar) const {
    if (scalar.isPointerTy())
        return !(m_isNonNull && bits.isZero()) && bits.urem(m_alignment) == 0;
    if (scalar.isFloatingPointTy())
        return (llvm::APFloat(scalar.getFltSemantics(), bits).classify() & m_excluded) == llvm::fcNone;
    return m_ranges.empty() ||
           llvm::any_of(m_ranges, [&](const llvm::ConstantRange& range) { return range.contains(bits); });
}

void Contract::examine(Cell* value, const Memory& memory, Moment now, const char* what) const {
    forEachScalar(*m_type, value, [&](Cell* cells, const llvm::Type& scalar) {
        const unsigned width = laneWidth(scalar);
        if (!cells->taint && !isKeptBy(readLane(cells, width).bits, scalar))
            writeLane(cells, Lane::tainted(width, Taint::poison(now)));
        if (m_isDefined && cells->taint)
            misuse(cells->taint.usedAt(now), std::string(what) + ", which is promised to be noundef,");
    });
    const Object* object = m_dereferenceable > 0 ? memory.objectAt(value->bits) : nullptr;
    const bool isThere = object && (object->kind == Object::Kind::External ||
                                    (object->life != Object::Life::Dead && object->spans(value->bits) &&
                                     object->spans(value->bits + m_dereferenceable)));
    if (m_dereferenceable > 0 && !isThere)
        undefinedBehaviour("{0} is promised to point at {1}, and does not.", what, counted(m_dereferenceable, "byte"));
}

} // namespace irloom::step
