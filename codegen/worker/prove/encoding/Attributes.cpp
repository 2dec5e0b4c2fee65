#include "codegen/worker/prove/encoding/Step.h"

#include <llvm/IR/ConstantRange.h>

namespace irloom::prove {

// What attributes and metadata promise of a value.

namespace {

Term isInRange(const Term& bits, const llvm::ConstantRange& range) {
    if (range.isFullSet())
        return truth(true);
    return folded(z3::ult(folded(bits - number(range.getLower())), number(range.getUpper() - range.getLower())));
}

Term isNullPointer(const Lane& pointer) {
    return equal(pointer.bits, number(0, widthOf(pointer.bits)));
}

struct ValuePromise {
    bool isDefined = false;
    bool isNonNull = false;
    llvm::Align alignment;
    std::uint64_t dereferenceable = 0;
    std::uint64_t dereferenceableOrNull = 0;
    std::vector<llvm::ConstantRange> ranges;
    llvm::FPClassTest excluded = llvm::fcNone;
};

Lane pointerUnder(Step& step, Lane pointer, const ValuePromise& promise) {
    if (promise.isNonNull) {
        std::ignore = step.objects().baseOf(pointer.object);
        pointer = step.poisoned(pointer, isNullPointer(pointer), "the `nonnull`");
    }
    pointer = step.poisoned(pointer, no(step.objects().isAligned(pointer, promise.alignment)), "the `align`");
    const auto lacks = [&](std::uint64_t size) {
        return size == 0
                   ? truth(false)
                   : either(pointer.poison, no(isDereferenceable(step, pointer, number(size, widthOf(pointer.bits)))));
    };
    step.fault(lacks(promise.dereferenceable), "has a pointer that is not `dereferenceable`");
    step.fault(both(lacks(promise.dereferenceableOrNull), either(pointer.poison, no(isNullPointer(pointer)))),
               "has a pointer that is not `dereferenceable_or_null`");
    if (promise.dereferenceable + promise.dereferenceableOrNull > 0)
        step.world.addRealism(either(equal(pointer.object, number(0, objectBits)),
                                     step.objects().isAllocated(pointer.object, step.state.epoch)));
    return pointer;
}

Lanes under(Step& step, Lanes lanes, llvm::Type& type, const ValuePromise& promise) {
    for (const auto& [lane, scalar] : llvm::zip_equal(lanes, scalarsOf(type))) {
        if (scalar->isPointerTy())
            lane = pointerUnder(step, lane, promise);
        if (scalar->isFloatingPointTy() && promise.excluded != llvm::fcNone)
            lane = step.poisoned(lane, isOfClass(lane.bits, *scalar, promise.excluded), "the `nofpclass`");
        Term isOutside = truth(!promise.ranges.empty());
        for (const llvm::ConstantRange& range : promise.ranges)
            isOutside = both(isOutside, no(isInRange(lane.bits, range)));
        lane = step.poisoned(lane, isOutside, "the `range`");
    }
    if (!promise.isDefined)
        return lanes;
    requireDefined(step, lanes, "has poison where it promises `noundef`");
    for (Lane& lane : lanes)
        lane.poison = truth(false);
    return lanes;
}

const llvm::APInt& numberIn(const llvm::MDNode& node, unsigned index = 0) {
    return llvm::mdconst::extract<llvm::ConstantInt>(node.getOperand(index))->getValue();
}

std::string typeNameAt(const llvm::MDNode& tag, unsigned index) {
    const auto* type = llvm::dyn_cast<llvm::MDNode>(tag.getOperand(index));
    const auto* name =
        type && type->getNumOperands() > 0 ? llvm::dyn_cast<llvm::MDString>(type->getOperand(0)) : nullptr;
    return name ? name->getString().str() : "";
}

/// Tags of two modules are compared by their names. The source's stands for the weaker ones too.
void noteTag(Step& step, const llvm::MDNode& tag, bool writes) {
    const std::string scalar = typeNameAt(tag, 1);
    const bool isPath = tag.getOperand(0) != tag.getOperand(1);
    if (scalar.empty() || tag.getNumOperands() > 3)
        return step.approximate("the promise of !tbaa");
    if (scalar == "omnipotent char" && !isPath)
        return;
    const std::string path =
        isPath ? " in " + typeNameAt(tag, 0) + " at " + std::to_string(numberIn(tag, 2).getZExtValue()) : "";
    for (const std::string& type : std::set{scalar + path, step.isSource() ? scalar : scalar + path}) {
        for (const bool isWrite : std::set{writes, writes && !step.isSource()})
            step.noteOddity(truth(true), (isWrite ? "the !tbaa of a write of " : "the !tbaa of a read of ") + type);
    }
}

} // namespace

void requireDefined(Step& step, const Lanes& lanes, const std::string& what) {
    for (const Lane& lane : lanes)
        step.fault(lane.poison, what);
}

Lanes underAttributes(Step& step, Lanes lanes, llvm::Type& type, llvm::AttributeSet attributes) {
    using llvm::Attribute;
    if (!attributes.hasAttributes())
        return lanes;
    ValuePromise promise{attributes.hasAttribute(Attribute::NoUndef),
                         attributes.hasAttribute(Attribute::NonNull),
                         attributes.hasAttribute(Attribute::ByVal) ? llvm::Align()
                                                                   : attributes.getAlignment().valueOrOne(),
                         attributes.getDereferenceableBytes(),
                         attributes.getDereferenceableOrNullBytes(),
                         {},
                         attributes.getNoFPClass()};
    if (attributes.hasAttribute(Attribute::Range))
        promise.ranges.push_back(attributes.getAttribute(Attribute::Range).getRange());
    if (llvm::Type* copied = attributes.getByValType())
        promise.dereferenceable = step.layout.getTypeAllocSize(copied);
    return under(step, std::move(lanes), type, promise);
}

Lanes underMetadata(Step& step, Lanes lanes, const llvm::Instruction& instruction) {
    using Kind = llvm::LLVMContext;
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attached;
    instruction.getAllMetadataOtherThanDebugLoc(attached);
    ValuePromise promise;
    for (const auto& [kind, node] : attached) {
        promise.isDefined |= kind == Kind::MD_noundef;
        promise.isNonNull |= kind == Kind::MD_nonnull;
        if (kind == Kind::MD_align)
            promise.alignment = llvm::Align(numberIn(*node).getZExtValue());
        if (kind == Kind::MD_dereferenceable)
            promise.dereferenceable = numberIn(*node).getZExtValue();
        if (kind == Kind::MD_dereferenceable_or_null)
            promise.dereferenceableOrNull = numberIn(*node).getZExtValue();
        for (unsigned index = 0; kind == Kind::MD_range && index < node->getNumOperands(); index += 2)
            promise.ranges.emplace_back(numberIn(*node, index), numberIn(*node, index + 1));
        if (kind == Kind::MD_tbaa_struct) {
            step.doubt(truth(true), "the promise of !tbaa.struct");
            step.noteOddity(truth(true), "the promise of !tbaa.struct");
        }
        // These allow the source more than its formulas do, and ask more of the target.
        if (!llvm::is_contained({Kind::MD_tbaa, Kind::MD_alias_scope, Kind::MD_noalias, Kind::MD_invariant_load,
                                 Kind::MD_invariant_group, Kind::MD_fpmath, Kind::MD_access_group, Kind::MD_captures},
                                kind))
            continue;
        llvm::SmallVector<llvm::StringRef> names;
        instruction.getContext().getMDKindNames(names);
        if (kind == Kind::MD_tbaa)
            noteTag(step, *node, instruction.mayWriteToMemory());
        if (step.isSource() || kind != Kind::MD_tbaa)
            step.approximate("the promise of !" + names[kind].str());
    }
    return attached.empty() ? lanes : under(step, std::move(lanes), *instruction.getType(), promise);
}

void capture(Step& step, const Lanes& lanes) {
    for (const auto& [before, own] : llvm::zip(step.world.pair().source.args(), step.function().args())) {
        const auto capturesOf = [](const llvm::Argument& parameter) {
            return parameter.getAttributes().getCaptureInfo();
        };
        if (!own.getType()->isPointerTy() || capturesOf(own) == llvm::CaptureInfo::all())
            continue;
        for (const Lane& lane : lanes) {
            const Term isIt = equal(lane.parameter, number(own.getArgNo() + 1, parameterBits));
            if (step.isSource())
                step.doubt(isIt, "the promise of `captures`");
            else if ((capturesOf(own) & capturesOf(before)) != capturesOf(before))
                step.gap(isIt, "whether a new `captures` holds where the pointer is passed on");
        }
    }
}

} // namespace irloom::prove
