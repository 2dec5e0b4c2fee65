#include "model/catalogue/Form.h"

#include "model/catalogue/FlagTable.h"

#include <llvm/IR/InstVisitor.h>

namespace irloom {

namespace {

struct FormReader : llvm::InstVisitor<FormReader> {
    Form form;

    void visitCastInst(llvm::CastInst& cast) { form.type = cast.getType(); }
    void visitPHINode(llvm::PHINode& phi) { form.type = phi.getType(); }
    void visitVAArgInst(llvm::VAArgInst& argument) { form.type = argument.getType(); }
    void visitLandingPadInst(llvm::LandingPadInst& pad) { form.type = pad.getType(); }
    void visitGetElementPtrInst(llvm::GetElementPtrInst& address) { form.type = address.getSourceElementType(); }
    void visitCmpInst(llvm::CmpInst& comparison) { form.predicate = comparison.getPredicate(); }
    void visitCatchSwitchInst(llvm::CatchSwitchInst& dispatch) { form.hasUnwindBlock = dispatch.hasUnwindDest(); }
    void visitExtractValueInst(llvm::ExtractValueInst& extract) { llvm::append_range(form.indices, extract.indices()); }
    void visitInsertValueInst(llvm::InsertValueInst& insert) { llvm::append_range(form.indices, insert.indices()); }
    void visitShuffleVectorInst(llvm::ShuffleVectorInst& shuffle) { form.indices = shuffle.getShuffleMask().vec(); }

    void visitAllocaInst(llvm::AllocaInst& slot) {
        form.type = slot.getAllocatedType();
        form.alignment = slot.getAlign();
        form.addressSpace = slot.getAddressSpace();
    }

    void visitLoadInst(llvm::LoadInst& load) {
        form.type = load.getType();
        readAccess(load, load.getOrdering());
    }

    void visitStoreInst(llvm::StoreInst& store) { readAccess(store, store.getOrdering()); }

    void visitAtomicRMWInst(llvm::AtomicRMWInst& update) {
        form.operation = update.getOperation();
        readAccess(update, update.getOrdering());
    }

    void visitAtomicCmpXchgInst(llvm::AtomicCmpXchgInst& exchange) {
        form.failureOrdering = exchange.getFailureOrdering();
        readAccess(exchange, exchange.getSuccessOrdering());
    }

    void visitFenceInst(llvm::FenceInst& fence) {
        form.ordering = fence.getOrdering();
        form.scope = fence.getSyncScopeID();
    }

    void visitCallBase(llvm::CallBase& call) {
        form.type = call.getFunctionType();
        form.convention = call.getCallingConv();
        form.attributes = call.getAttributes();
        if (const auto* plain = llvm::dyn_cast<llvm::CallInst>(&call))
            form.tail = plain->getTailCallKind();
        for (const auto& bundle : call.bundle_op_infos())
            form.bundles.push_back({bundle.Tag->getKey().str(), bundle.End - bundle.Begin});
    }

    template <class Access>
    void readAccess(const Access& access, llvm::AtomicOrdering ordering) {
        form.alignment = access.getAlign();
        form.ordering = ordering;
        form.scope = access.getSyncScopeID();
    }
};

} // namespace

Form formOf(const llvm::Instruction& instruction) {
    FormReader reader;
    reader.visit(const_cast<llvm::Instruction&>(instruction));
    reader.form.opcode = static_cast<Opcode>(instruction.getOpcode());
    reader.form.flags = flagsOf(instruction);
    return reader.form;
}

} // namespace irloom
