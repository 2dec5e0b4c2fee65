#include "codegen/worker/step/machine/Promises.h"

#include "model/core/Names.h"

#include <llvm/IR/Function.h>

namespace irloom::step {

namespace {

using llvm::ModRefInfo;

/// An access is held to this many of the innermost promises of each kind, so that recursion does not slow it.
constexpr std::size_t mostLookedAt = 8;

bool allows(ModRefInfo allowed, Access kind) {
    return kind == Access::Read ? llvm::isRefSet(allowed) : llvm::isModSet(allowed);
}

std::string describe(const llvm::Argument& parameter) {
    return sentence("{0} of {1}", nameOf(parameter), nameOf(*parameter.getParent()));
}

std::string spellEffects(const llvm::Function& function, llvm::MemoryEffects effects) {
    return llvm::Attribute::getWithMemoryEffects(function.getContext(), effects).getAsString();
}

} // namespace

Terms Terms::of(llvm::AttributeSet attributes) {
    using llvm::Attribute;
    const llvm::CaptureInfo captures = attributes.getCaptureInfo();
    return {attributes.hasAttribute(Attribute::NoAlias), llvm::capturesAnyProvenance(captures.getOtherComponents()),
            llvm::capturesAnyProvenance(captures.getRetComponents()),
            attributes.hasAttribute(Attribute::ReadNone)   ? ModRefInfo::NoModRef
            : attributes.hasAttribute(Attribute::ReadOnly) ? ModRefInfo::Ref
                                                           : ModRefInfo::ModRef};
}

Terms operator&(Terms first, Terms second) {
    return {first.isExclusive || second.isExclusive, first.mayBeKept && second.mayBeKept,
            first.mayBeReturned && second.mayBeReturned, first.allowed & second.allowed};
}

const Promises::Loan* Promises::find(std::uint32_t id) const {
    const std::size_t near = m_loans.size() - std::min(m_loans.size(), mostLookedAt);
    const auto first = m_loans.begin() + (near > 0 && m_loans[near].id <= id ? static_cast<std::ptrdiff_t>(near) : 0);
    const auto found = std::ranges::lower_bound(first, m_loans.end(), id, {}, &Loan::id);
    return found != m_loans.end() && found->id == id ? &*found : nullptr;
}

void Promises::lend(Provenance& provenance, Object& object, Terms terms, const llvm::Argument& parameter,
                    std::size_t depth) {
    const Loan* earlier = provenance.loan == 0 ? nullptr : find(provenance.loan);
    if (!earlier && provenance.loan % 2 != 0)
        return;
    if (m_lastId > std::numeric_limits<std::uint32_t>::max() - 4) {
        provenance = {};
        return;
    }
    m_lastId += 2;
    Loan loan{m_lastId + (terms.mayBeKept ? 0 : 1),
              provenance,
              depth,
              &parameter,
              terms.mayBeReturned,
              terms.allowed,
              &parameter};
    if (earlier && (earlier->allowed & loan.allowed) != loan.allowed) {
        loan.allowed &= earlier->allowed;
        loan.restricter = earlier->restricter;
    }
    if (terms.isExclusive && !object.isConstant) {
        loan.formerExclusive = std::exchange(object.exclusiveLoan, m_loans.size() + 1);
        object.setGates();
    }
    provenance.loan = loan.id;
    m_loans.push_back(std::move(loan));
    m_depth = depth;
}

void Promises::addFence(llvm::MemoryEffects effects, std::uint32_t firstSerial, const llvm::Function& function,
                        std::size_t depth) {
    m_fences.push_back({effects, firstSerial, depth, &function, m_fenceSerials});
    const ModRefInfo always =
        effects.getModRef(llvm::IRMemLocation::ArgMem) & effects.getModRef(llvm::IRMemLocation::Other);
    for (const Access kind : {Access::Read, Access::Write}) {
        if (!allows(always, kind))
            m_fenceSerials[static_cast<std::size_t>(kind)] = firstSerial;
    }
    m_depth = depth;
}

void Promises::handBack(Provenance& provenance, std::size_t depth, bool isResult) const {
    const Loan* loan = provenance.loan == 0 ? nullptr : find(provenance.loan);
    if (loan && loan->depth == depth && (loan->mayBeReturned || !isResult))
        provenance = loan->lender;
}

void Promises::endFrom(std::size_t depth, llvm::function_ref<Object&(Slot)> objectIn) {
    for (; !m_loans.empty() && m_loans.back().depth >= depth; m_loans.pop_back()) {
        const Loan& loan = m_loans.back();
        if (Object* object = loan.formerExclusive ? &objectIn(loan.lender.slot) : nullptr;
            object && object->serial == loan.lender.serial) {
            object->exclusiveLoan = *loan.formerExclusive;
            object->setGates();
        }
    }
    for (; !m_fences.empty() && m_fences.back().depth >= depth; m_fences.pop_back())
        m_fenceSerials = m_fences.back().formerSerials;
    m_depth = std::max(m_loans.empty() ? 0 : m_loans.back().depth, m_fences.empty() ? 0 : m_fences.back().depth);
}

std::optional<const Promises::Loan*> Promises::ancestorOf(Provenance provenance, std::size_t depth) const {
    for (std::size_t climbed = 0; provenance.slot != 0 && climbed <= 2 * mostLookedAt; ++climbed) {
        if (provenance.loan == 0)
            return nullptr;
        const Loan* loan = find(provenance.loan);
        if (!loan)
            break;
        if (loan->depth <= depth)
            return loan;
        provenance = loan->lender;
    }
    return std::nullopt;
}

void Promises::check(Pointer pointer, const Object& object, std::uint64_t size, Access kind) {
    if (const std::uint32_t id = pointer.provenance.loan) {
        const Loan* loan = find(id);
        if (!loan && id % 2 != 0)
            object.fault(
                sentence("this {0} {1} through a pointer that outlived a call, though the captures attribute of "
                         "its parameter promised that no copy would be kept.",
                         verbFor(kind), object.name()));
        if (loan && !allows(loan->allowed, kind))
            object.fault(sentence("this {0} {1} through {2}, which is marked {3}.", verbFor(kind), object.name(),
                                  describe(*loan->restricter),
                                  loan->allowed == ModRefInfo::Ref ? "readonly" : "readnone"));
    }
    if (object.exclusiveLoan != 0)
        checkExclusive(pointer, object, size, kind);
    if (object.serial < fence(kind) && !object.isLibrarys && !object.isConstant)
        checkFences(pointer, object, kind);
}

void Promises::checkExclusive(Pointer pointer, const Object& object, std::uint64_t size, Access kind) {
    std::uint32_t next = object.exclusiveLoan;
    for (std::size_t count = 0; next != 0 && count < mostLookedAt; ++count) {
        Loan& loan = m_loans[next - 1];
        next = *loan.formerExclusive;
        const std::optional<const Loan*> ancestor = ancestorOf(pointer.provenance, loan.depth);
        if (!ancestor)
            return;
        const Address end = pointer.address + size;
        for (Address at = pointer.address; at < end; at = (at | 63) + 1) {
            const auto bytes = llvm::maskTrailingOnes<std::uint64_t>(std::min<std::uint64_t>(end - at, 64))
                               << (at % 64);
            Touches& touches = loan.touches[at / 64];
            (*ancestor == &loan ? touches.throughLoan : touches.otherwise) |= bytes;
            touches.written |= kind == Access::Write ? bytes : 0;
            if ((touches.throughLoan & touches.otherwise & touches.written) != 0)
                object.fault(
                    sentence("this {0} {1}. In this call those bytes are changed, and are reached both through "
                             "{2} and through another pointer, though it is marked noalias.",
                             verbFor(kind), object.describePart(pointer.address, size), describe(*loan.parameter)));
        }
    }
}

void Promises::checkFences(Pointer pointer, const Object& object, Access kind) const {
    for (const Fence& fence : llvm::reverse(llvm::ArrayRef(m_fences).take_back(mostLookedAt))) {
        if (object.serial >= fence.firstSerial)
            return;
        const bool asArgument = allows(fence.effects.getModRef(llvm::IRMemLocation::ArgMem), kind);
        const bool asOther = allows(fence.effects.getModRef(llvm::IRMemLocation::Other), kind);
        const auto ancestor = asArgument == asOther ? std::nullopt : ancestorOf(pointer.provenance, fence.depth);
        const bool isAllowed = !ancestor                                        ? asArgument || asOther
                               : *ancestor && (*ancestor)->depth == fence.depth ? asArgument
                                                                                : asOther;
        if (!isAllowed)
            object.fault(sentence("this {0} {1} during a call of {2}, which promises {3}.", verbFor(kind),
                                  object.name(), nameOf(*fence.function),
                                  spellEffects(*fence.function, fence.effects)));
    }
}

void Promises::checkMayTouchTheWorld() const {
    for (const Fence& fence : llvm::ArrayRef(m_fences).take_back(mostLookedAt)) {
        if (fence.effects.getWithoutLoc(llvm::IRMemLocation::ArgMem).onlyReadsMemory())
            undefinedBehaviour("this does input or output during a call of {0}, which promises {1}.",
                               nameOf(*fence.function), spellEffects(*fence.function, fence.effects));
    }
}

std::size_t Promises::footprint() const {
    std::size_t bytes = (m_loans.size() * sizeof(Loan)) + (m_fences.size() * sizeof(Fence));
    for (const Loan& loan : m_loans)
        bytes += loan.touches.getMemorySize();
    return bytes;
}

} // namespace irloom::step
