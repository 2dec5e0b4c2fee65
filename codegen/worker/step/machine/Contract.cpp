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

Contract::Contract(llvm::AttributeSet attributes, llvm::Type& type, llvm::FastMathFlags flags)
    : m_type(&type), m_isDefined(attributes.hasAttribute(llvm::Attribute::NoUndef)),
      m_isNonNull(attributes.hasAttribute(llvm::Attribute::NonNull)),
      m_dereferenceableOrNull(attributes.getDereferenceableOrNullBytes()),
      m_dereferenceable(attributes.getDereferenceableBytes()), m_excluded(attributes.getNoFPClass()) {
    if (type.isFPOrFPVectorTy())
        m_excluded |= (flags.noNaNs() ? llvm::fcNan : llvm::fcNone) | (flags.noInfs() ? llvm::fcInf : llvm::fcNone);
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
    if (const llvm::MDNode* bytes = load.getMetadata(llvm::LLVMContext::MD_dereferenceable))
        m_dereferenceable = numberIn(*bytes, 0).getZExtValue();
    if (const llvm::MDNode* bytes = load.getMetadata(llvm::LLVMContext::MD_dereferenceable_or_null))
        m_dereferenceableOrNull = numberIn(*bytes, 0).getZExtValue();
    const llvm::MDNode* ranges = load.getMetadata(llvm::LLVMContext::MD_range);
    for (unsigned index = 0; ranges && index < ranges->getNumOperands(); index += 2)
        m_ranges.emplace_back(numberIn(*ranges, index), numberIn(*ranges, index + 1));
    noteNeeds();
}

void Contract::noteNeeds() {
    m_dereferenceableOrNull = m_type->isPointerTy() ? std::max(m_dereferenceableOrNull, m_dereferenceable) : 0;
    m_isDefined = (m_isDefined || m_dereferenceableOrNull > 0) && cellCount(*m_type) > 0;
    m_needsLook = m_isNonNull || m_alignment > 1 || m_dereferenceableOrNull > 0 || !m_ranges.empty() ||
                  m_excluded != llvm::fcNone || (m_isDefined && cellCount(*m_type) > 1);
}

bool Contract::isKeptBy(const llvm::APInt& bits, const llvm::Type& scalar) const {
    if (scalar.isPointerTy())
        return !(m_isNonNull && bits.isZero()) && (bits.getZExtValue() & (m_alignment - 1)) == 0;
    if (scalar.isFloatingPointTy())
        return (llvm::APFloat(scalar.getFltSemantics(), bits).classify() & m_excluded) == llvm::fcNone;
    return m_ranges.empty() ||
           llvm::any_of(m_ranges, [&](const llvm::ConstantRange& range) { return range.contains(bits); });
}

bool Contract::hasItsBytes(Pointer pointer, const Memory& memory) const {
    if (m_dereferenceableOrNull == 0 || !pointer)
        return m_dereferenceable == 0 || m_dereferenceableOrNull == 0;
    const Object* object = memory.ownerOf(pointer);
    return object && (object->kind == Object::Kind::External ||
                      (object->life != Object::Life::Dead && object->holds(pointer.address, m_dereferenceableOrNull)));
}

bool Contract::isPlainlyKeptBy(const Cell& value, const Memory& memory) const {
    if (value.taint)
        return false;
    if (m_type->isPointerTy())
        return (value.bits != 0 || !m_isNonNull) && (value.bits & (m_alignment - 1)) == 0 &&
               hasItsBytes(value.pointer(), memory);
    return m_type->isIntegerTy() && m_type->getIntegerBitWidth() <= 64 &&
           isKeptBy(llvm::APInt(m_type->getIntegerBitWidth(), value.bits), *m_type);
}

void Contract::examine(Cell* value, const Memory& memory, Moment now, const char* what) const {
    forEachScalar(*m_type, value, [&](Cell* cells, const llvm::Type& scalar) {
        const unsigned width = laneWidth(scalar);
        if (!cells->taint && !isKeptBy(readLane(cells, width).bits, scalar)) {
            if (m_isDefined && scalar.isPointerTy())
                undefinedBehaviour(cells->bits == 0 ? "{0} is null, though it is promised not to be."
                                                    : "{0} is not aligned to {1}, though it is promised to be.",
                                   what, m_alignment);
            writeLane(cells, Lane::tainted(width, Taint::poison(now)));
        }
        if (m_isDefined && cells->taint)
            misuse(cells->taint.usedAt(now), std::string(what) + ", which is promised to be noundef,");
    });
    if (!m_type->isPointerTy() || hasItsBytes(value->pointer(), memory))
        return;
    const Object* object = memory.ownerOf(value->pointer());
    if (!object)
        undefinedBehaviour("{0} is promised to point at {1}, and points at no object.", what,
                           counted(m_dereferenceableOrNull, "byte"));
    object->fault(sentence("{0} is promised to point at {1}{2}.", what,
                           object->describePart(value->bits, m_dereferenceableOrNull),
                           object->life == Object::Life::Dead ? " and is gone" : ""));
}

} // namespace irloom::step
