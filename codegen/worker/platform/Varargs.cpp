#include "codegen/worker/platform/Varargs.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace irloom {
namespace {

using Builder = llvm::IRBuilder<>;

llvm::Value* scratch(Builder& builder, std::uint64_t size) {
    llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
    llvm::AllocaInst* slot =
        Builder(&entry, entry.begin()).CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
    slot->setAlignment(llvm::Align(16));
    return slot;
}

llvm::Value* byteOf(Builder& builder, llvm::Value* address, std::uint64_t offset) {
    return builder.CreatePtrAdd(address, builder.getInt64(offset));
}

void startList(Builder& builder, llvm::Value* address, llvm::Value* arguments, const VaList& list) {
    if (list.structSize > 0) {
        builder.CreateMemSet(address, builder.getInt8(0), list.structSize, llvm::Align());
        builder.CreateStore(builder.getInt64(list.usedRegisters), address);
    }
    builder.CreateStore(arguments, byteOf(builder, address, list.pointerOffset));
}

void lowerStart(Builder& builder, llvm::VAStartInst& start, const VaList& list) {
    llvm::Value* own = scratch(builder, Abi::host().list->structSize);
    builder.CreateIntrinsic(llvm::Intrinsic::vastart, {builder.getPtrTy()}, {own});
    startList(builder, start.getArgList(), builder.CreateVAArg(own, builder.getPtrTy()), list);
}

llvm::Value* lowerArgument(Builder& builder, llvm::VAArgInst& next, const VaList& list) {
    const llvm::DataLayout& layout = next.getDataLayout();
    llvm::Value* cursor = byteOf(builder, next.getPointerOperand(), list.pointerOffset);
    const std::uint64_t spare = list.alignmentOf(layout.getABITypeAlign(next.getType())).value() - 1;
    llvm::Value* address = builder.CreateIntrinsic(
        llvm::Intrinsic::ptrmask, {builder.getPtrTy(), builder.getInt64Ty()},
        {byteOf(builder, builder.CreateLoad(builder.getPtrTy(), cursor), spare), builder.getInt64(~spare)});
    const std::uint64_t size = layout.getTypeAllocSize(next.getType());
    builder.CreateStore(byteOf(builder, address, llvm::alignTo(size, list.slotSize)), cursor);
    return builder.CreateAlignedLoad(next.getType(), address, llvm::Align(list.slotSize));
}

llvm::Value* pack(Builder& builder, const llvm::CallBase& call, const VaList& list) {
    const llvm::DataLayout& layout = call.getDataLayout();
    const auto typeOf = [&](unsigned index) {
        return call.isByValArgument(index) ? call.getParamByValType(index) : call.getArgOperand(index)->getType();
    };
    const auto extras = llvm::seq(call.getFunctionType()->getNumParams(), call.arg_size());
    std::vector<std::uint64_t> offsets;
    std::uint64_t size = 0;
    for (const unsigned index : extras)
        offsets.push_back(
            list.place(size, layout.getTypeAllocSize(typeOf(index)), layout.getABITypeAlign(typeOf(index))));
    llvm::Value* area = scratch(builder, size);
    for (const auto [index, offset] : llvm::zip_equal(extras, offsets)) {
        llvm::Value* place = byteOf(builder, area, offset);
        if (call.isByValArgument(index))
            builder.CreateMemCpy(place, {}, call.getArgOperand(index), {}, layout.getTypeAllocSize(typeOf(index)));
        else
            builder.CreateAlignedStore(call.getArgOperand(index), place, llvm::Align());
    }
    return area;
}

llvm::Value* lowerCall(Builder& builder, llvm::CallBase& call, const VaList& list) {
    const unsigned fixed = call.getFunctionType()->getNumParams();
    llvm::SmallVector<llvm::Value*> arguments(call.arg_begin(), call.arg_begin() + fixed);
    arguments.push_back(pack(builder, call, list));
    llvm::CallBase* packed = nullptr;
    if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call))
        packed = builder.CreateInvoke(call.getFunctionType(), call.getCalledOperand(), invoke->getNormalDest(),
                                      invoke->getUnwindDest(), arguments);
    else
        packed = builder.CreateCall(call.getFunctionType(), call.getCalledOperand(), arguments);
    packed->setCallingConv(call.getCallingConv());
    const llvm::AttributeList attributes = call.getAttributes();
    const auto ofParameters =
        llvm::map_to_vector(llvm::seq(fixed), [&](unsigned index) { return attributes.getParamAttrs(index); });
    packed->setAttributes(llvm::AttributeList::get(call.getContext(), {}, attributes.getRetAttrs(), ofParameters));
    return packed;
}

/// A `musttail` call passes on what its caller got, which is packed already.
bool mayCallOwnVariadic(const llvm::CallBase& call) {
    const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
    return call.getFunctionType()->isVarArg() && !call.isMustTailCall() && !call.isInlineAsm() &&
           (!callee || (callee->isVarArg() && !callee->isDeclaration()));
}

/// False if the instruction stays.
bool replace(llvm::Instruction& instruction, const VaList& list) {
    Builder builder(&instruction);
    auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (auto* start = llvm::dyn_cast<llvm::VAStartInst>(&instruction))
        lowerStart(builder, *start, list);
    else if (auto* copy = llvm::dyn_cast<llvm::VACopyInst>(&instruction))
        builder.CreateMemMove(copy->getDest(), {}, copy->getSrc(), {}, std::max(list.structSize, list.slotSize));
    else if (auto* next = llvm::dyn_cast<llvm::VAArgInst>(&instruction))
        next->replaceAllUsesWith(lowerArgument(builder, *next, list));
    else if (call && mayCallOwnVariadic(*call))
        call->replaceAllUsesWith(lowerCall(builder, *call, list));
    else
        return llvm::isa<llvm::VAEndInst>(instruction);
    return true;
}

} // namespace

bool usesVaList(const llvm::Module& module) {
    return llvm::any_of(module, [](const llvm::Function& function) {
        return llvm::any_of(llvm::instructions(function),
                            llvm::IsaPred<llvm::VAStartInst, llvm::VACopyInst, llvm::VAArgInst>);
    });
}

void packVariadicArguments(llvm::Module& module, const VaList& list) {
    for (llvm::Function& function : module) {
        for (llvm::Instruction* instruction : llvm::to_vector(llvm::make_pointer_range(llvm::instructions(function)))) {
            if (replace(*instruction, list))
                instruction->eraseFromParent();
        }
    }
}

llvm::Value* hostListFrom(Builder& builder, llvm::Value* passed, const VaList& list) {
    llvm::Value* arguments = list.structSize == 0
                                 ? passed
                                 : builder.CreateLoad(builder.getPtrTy(), byteOf(builder, passed, list.pointerOffset));
    llvm::Value* own = scratch(builder, Abi::host().list->structSize);
    startList(builder, own, arguments, *Abi::host().list);
    return own;
}

} // namespace irloom
