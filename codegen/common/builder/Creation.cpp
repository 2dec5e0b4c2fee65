#include "codegen/common/builder/Creation.h"

#include "codegen/common/builder/Expressions.h"

#include <llvm/IR/InstVisitor.h>
#include <llvm/IR/Operator.h>

namespace irloom::cpp {
namespace {

using llvm::Instruction;

/// "Add", "ZExt": what follows `Create` in most of the builder's methods.
std::string stemOf(const Instruction& instruction) {
    static const std::map<unsigned, std::string> stems{
#define HANDLE_INST(number, Opcode, Class) {number, #Opcode},
#include <llvm/IR/Instruction.def>
    };
    return stems.at(instruction.getOpcode());
}

std::string spellOperation(llvm::AtomicRMWInst::BinOp operation) {
    static constexpr std::array names{"Xchg", "Add",      "Sub",      "And",      "Nand",     "Or",       "Xor",
                                      "Max",  "Min",      "UMax",     "UMin",     "FAdd",     "FSub",     "FMax",
                                      "FMin", "FMaximum", "FMinimum", "UIncWrap", "UDecWrap", "USubCond", "USubSat"};
    static_assert(names.size() == llvm::AtomicRMWInst::LAST_BINOP + 1);
    return std::string("AtomicRMWInst::") + names.at(operation);
}

template <class Range>
std::string spellNumbers(const Range& numbers) {
    return braced(spellEach(numbers, [](std::int64_t each) { return literal(each); }));
}

class Speller : public llvm::InstVisitor<Speller, Creation> {
public:
    Speller(Script& script, const Instruction& instruction, const std::string& variable,
            llvm::function_ref<std::string(const llvm::Use&)> spellOperand)
        : m_script(script), m_instruction(instruction), m_variable(variable), m_spellOperand(spellOperand) {}

    /// For all whose method takes just the operands and a name.
    Creation visitInstruction(Instruction& it) { return make("Value", stemOf(it), spell(it.operands())); }

    Creation visitBinaryOperator(llvm::BinaryOperator& it) {
        const Pieces operands = spell(it.operands());
        if (llvm::isa<llvm::PossiblyExactOperator>(it) && it.isExact())
            return make("Value", stemOf(it), operands, {flag("isExact", true)});
        if (const auto* either = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&it); either && either->isDisjoint())
            return make("Value", "Or", operands, {flag("IsDisjoint", true)});
        if (!llvm::isa<llvm::OverflowingBinaryOperator>(it))
            return make("Value", stemOf(it), operands);
        if (it.hasNoSignedWrap() != it.hasNoUnsignedWrap() && !it.isShift())
            return make("Value", (it.hasNoSignedWrap() ? "NSW" : "NUW") + stemOf(it), operands);
        return make("Value", stemOf(it), operands, wrapFlags());
    }

    Creation visitCmpInst(llvm::CmpInst& it) {
        const std::string predicate = llvm::CmpInst::getPredicateName(it.getPredicate()).upper();
        if (predicate == "TRUE" || predicate == "FALSE")
            return make("Value", "FCmp", {"CmpInst::FCMP_" + predicate, operand(0), operand(1)});
        return make("Value", stemOf(it) + predicate, spell(it.operands()));
    }

    Creation visitCastInst(llvm::CastInst& it) {
        const Pieces arguments{operand(0), llvm::isa<llvm::PtrToAddrInst>(it) ? "" : type(it.getType())};
        // The builder skips a cast to the same type.
        if (it.getSrcTy() == it.getDestTy())
            return {"Value", call("builder.Insert", {call("new BitCastInst", arguments), name()})};
        if (llvm::isa<llvm::PossiblyNonNegInst>(it) && it.hasNonNeg())
            return make("Value", stemOf(it), arguments, {flag("IsNonNeg", true)});
        return make("Value", stemOf(it), arguments, llvm::isa<llvm::TruncInst>(it) ? wrapFlags() : Pieces());
    }

    Creation visitAllocaInst(llvm::AllocaInst& it) {
        const bool isSingle = !it.isArrayAllocation() && it.getArraySize()->getType()->isIntegerTy(32);
        const std::string space =
            it.getAddressSpace() == layout().getAllocaAddrSpace() ? "" : literal(it.getAddressSpace());
        const std::string count = !isSingle ? operand(0) : it.hasName() || !space.empty() ? "nullptr" : "";
        Creation creation = make("AllocaInst", "Alloca", {type(it.getAllocatedType()), space, count});
        if (!it.getAllocatedType()->isSized() || it.getAlign() != layout().getPrefTypeAlign(it.getAllocatedType()))
            amend(creation, "setAlignment", {spellAlignment(it.getAlign())});
        return creation;
    }

    Creation visitLoadInst(llvm::LoadInst& it) {
        const std::string alignment = unusualAlignment(it.getAlign(), it.getType());
        return make("LoadInst", alignment.empty() ? "Load" : "AlignedLoad",
                    {type(it.getType()), operand(0), alignment});
    }

    Creation visitStoreInst(llvm::StoreInst& it) {
        const std::string alignment = unusualAlignment(it.getAlign(), it.getValueOperand()->getType());
        return make("StoreInst", alignment.empty() ? "Store" : "AlignedStore", {operand(0), operand(1), alignment});
    }

    Creation visitGetElementPtrInst(llvm::GetElementPtrInst& it) {
        const Pieces arguments{type(it.getSourceElementType()), operand(0), braced(spell(it.indices()))};
        if (it.getNoWrapFlags() == llvm::GEPNoWrapFlags::inBounds())
            return make("Value", "InBoundsGEP", arguments);
        const bool isPlain = it.getNoWrapFlags() == llvm::GEPNoWrapFlags::none();
        return make("Value", "GEP", arguments, isPlain ? Pieces() : Pieces{spellWrapping(it.getNoWrapFlags())});
    }

    Creation visitFenceInst(llvm::FenceInst& it) {
        return make("FenceInst", "Fence", {spellOrdering(it.getOrdering()), spellScope(it)});
    }

    Creation visitAtomicCmpXchgInst(llvm::AtomicCmpXchgInst& it) {
        return makeThenName("AtomicCmpXchgInst", {operand(0), operand(1), operand(2), spellAlignment(it.getAlign()),
                                                  spellOrdering(it.getSuccessOrdering()),
                                                  spellOrdering(it.getFailureOrdering()), spellScope(it)});
    }

    Creation visitAtomicRMWInst(llvm::AtomicRMWInst& it) {
        return makeThenName("AtomicRMWInst",
                            {spellOperation(it.getOperation()), operand(0), operand(1), spellAlignment(it.getAlign()),
                             spellOrdering(it.getOrdering()), spellScope(it)});
    }

    Creation visitPHINode(llvm::PHINode& it) {
        return make("PHINode", "PHI", {type(it.getType()), literal(it.getNumIncomingValues())});
    }
    Creation visitVAArgInst(llvm::VAArgInst& it) { return make("Value", "VAArg", {operand(0), type(it.getType())}); }
    Creation visitShuffleVectorInst(llvm::ShuffleVectorInst& it) {
        return make("Value", "ShuffleVector",
                    {operand(0), operand(1), "ArrayRef<int>" + spellNumbers(it.getShuffleMask())});
    }
    Creation visitExtractValueInst(llvm::ExtractValueInst& it) {
        return make("Value", "ExtractValue", {operand(0), spellNumbers(it.getIndices())});
    }
    Creation visitInsertValueInst(llvm::InsertValueInst& it) {
        return make("Value", "InsertValue", {operand(0), operand(1), spellNumbers(it.getIndices())});
    }

    Creation visitCallBase(llvm::CallBase& it) {
        Pieces arguments{it.getCalledFunction() ? "" : type(it.getFunctionType()),
                         m_spellOperand(it.getCalledOperandUse())};
        const Pieces successors = spell(llvm::make_range(it.data_operands_end(), it.op_end() - 1));
        if (llvm::isa<llvm::CallBrInst>(it))
            llvm::append_values(arguments, successors.front(), braced({successors.begin() + 1, successors.end()}));
        else
            llvm::append_range(arguments, successors);
        if (!it.arg_empty() || it.hasName() || it.hasOperandBundles())
            llvm::append_values(arguments, braced(spell(it.args())), bundlesOf(it));
        return make(stemOf(it) + "Inst", stemOf(it), arguments);
    }

    Creation visitReturnInst(llvm::ReturnInst& it) {
        return make("ReturnInst", it.getReturnValue() ? "Ret" : "RetVoid", spell(it.operands()));
    }

    Creation visitBranchInst(llvm::BranchInst& it) {
        // The successors are stored last to first.
        return it.isConditional() ? make("BranchInst", "CondBr", {operand(0), operand(2), operand(1)})
                                  : make("BranchInst", "Br", {operand(0)});
    }

    Creation visitSwitchInst(llvm::SwitchInst& it) {
        Creation creation = make("SwitchInst", "Switch", {operand(0), operand(1), literal(it.getNumCases())});
        for (const auto& each : it.cases())
            amend(creation, "addCase",
                  {spellConstant(m_script, each.getCaseValue()), operand(each.getSuccessorIndex() + 1)});
        return creation;
    }

    Creation visitIndirectBrInst(llvm::IndirectBrInst& it) {
        return makeThenAdd("IndirectBrInst", {operand(0), literal(it.getNumDestinations())}, "addDestination", 1);
    }
    Creation visitLandingPadInst(llvm::LandingPadInst& it) {
        return makeThenAdd("LandingPadInst", {type(it.getType()), literal(it.getNumClauses())}, "addClause", 0);
    }
    Creation visitCatchSwitchInst(llvm::CatchSwitchInst& it) {
        return makeThenAdd("CatchSwitchInst",
                           {operand(0), it.hasUnwindDest() ? operand(1) : "nullptr", literal(it.getNumHandlers())},
                           "addHandler", it.hasUnwindDest() ? 2 : 1);
    }
    Creation visitFuncletPadInst(llvm::FuncletPadInst& it) {
        return make(stemOf(it) + "Inst", stemOf(it), {operand(it.arg_size()), braced(spell(it.arg_operands()))});
    }

private:
    /// `options` are the arguments that follow the name.
    Creation make(std::string pointee, const std::string& stem, Pieces arguments, const Pieces& options = {}) const {
        arguments.push_back(options.empty() ? name() : literal(m_instruction.getName()));
        llvm::append_range(arguments, options);
        return {std::move(pointee), call("builder.Create" + stem, arguments)};
    }

    Creation makeThenName(std::string pointee, const Pieces& arguments) const {
        Creation creation{std::move(pointee), call("builder.Create" + stemOf(m_instruction), arguments)};
        if (m_instruction.hasName())
            amend(creation, "setName", {name()});
        return creation;
    }

    /// Adds the operands from `first` on, one by one.
    Creation makeThenAdd(std::string pointee, const Pieces& arguments, const char* method, unsigned first) const {
        Creation creation = make(std::move(pointee), stemOf(m_instruction), arguments);
        for (const llvm::Use& use : llvm::drop_begin(m_instruction.operands(), first))
            amend(creation, method, {m_spellOperand(use)});
        return creation;
    }

    void amend(Creation& creation, const char* method, const Pieces& arguments) const {
        creation.amendments.push_back(call(m_variable + "->" + method, arguments));
    }

    Pieces wrapFlags() const {
        if (!m_instruction.hasNoSignedWrap() && !m_instruction.hasNoUnsignedWrap())
            return {};
        return {flag("NUW", m_instruction.hasNoUnsignedWrap()), flag("NSW", m_instruction.hasNoSignedWrap())};
    }

    std::string bundlesOf(const llvm::CallBase& site) const {
        const Pieces bundles = spellEach(llvm::seq(site.getNumOperandBundles()), [&](unsigned index) {
            const llvm::OperandBundleUse bundle = site.getOperandBundleAt(index);
            return call("OperandBundleDef",
                        {literal(bundle.getTagName()), "ArrayRef<Value *>" + braced(spell(bundle.Inputs))});
        });
        return bundles.empty() ? "" : braced(bundles);
    }

    std::string unusualAlignment(llvm::Align alignment, llvm::Type* accessed) const {
        return accessed->isSized() && alignment == layout().getABITypeAlign(accessed) ? "" : spellAlignment(alignment);
    }

    template <class Uses>
    Pieces spell(const Uses& uses) const {
        return spellEach(uses, m_spellOperand);
    }
    std::string operand(unsigned index) const { return m_spellOperand(m_instruction.getOperandUse(index)); }
    std::string type(const llvm::Type* type) const { return spellType(m_script, type); }
    std::string name() const { return m_instruction.hasName() ? literal(m_instruction.getName()) : ""; }
    const llvm::DataLayout& layout() const { return m_instruction.getDataLayout(); }

    Script& m_script;
    const Instruction& m_instruction;
    const std::string& m_variable;
    llvm::function_ref<std::string(const llvm::Use&)> m_spellOperand;
};

} // namespace

Creation spellCreation(Script& script, const Instruction& instruction, const std::string& variable,
                       llvm::function_ref<std::string(const llvm::Use&)> spellOperand) {
    // InstVisitor has no form for constant instructions.
    Creation creation =
        Speller(script, instruction, variable, spellOperand).visit(const_cast<Instruction&>(instruction));
    llvm::append_range(creation.amendments, spellProperties(script, instruction, creation, variable));
    return creation;
}

} // namespace irloom::cpp
