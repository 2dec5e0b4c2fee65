#include "model/catalogue/Catalogue.h"
#include "model/core/Names.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/FormEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/module/BodyEdits.h"
#include "model/journal/Transaction.h"
#include "model/listing/Lister.h"
#include "model/reading/Reader.h"
#include "model/text/TextFile.h"
#include "tests/model/InsertInstruction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ModuleSlotTracker.h>

#include <QDir>

#include <gtest/gtest.h>

namespace irloom {
namespace {

template <class T>
T required(llvm::Expected<T> result) {
    if (!result)
        throw std::runtime_error(llvm::toString(result.takeError()));
    return std::move(*result);
}

/// Rebuilds one body through edits alone, in a function with the same header and no blocks. It is in the same module,
/// so that both can name the same types, constants and globals.
class Echo {
public:
    Echo(Transaction& transaction, llvm::Function& original)
        : m_transaction(transaction), m_snapshot(transaction.snapshot()), m_original(original),
          m_copy(
              *llvm::Function::Create(original.getFunctionType(), original.getLinkage(), original.getAddressSpace())) {
        m_copy.copyAttributesFrom(&original);
        transaction.add(m_copy, nullptr);
        for (const auto [from, to] : llvm::zip_equal(original.args(), m_copy.args())) {
            to.setName(from.getName());
            m_ids[&from] = m_snapshot.idOf(&to);
        }
    }

    llvm::Function& rebuild() {
        apply(AddBody{m_snapshot.idOf(&m_copy)});
        m_ids[&m_original.front()] = apply(Rename{m_snapshot.idOf(&m_copy.front()), entryName()});
        for (const llvm::BasicBlock& block : llvm::drop_begin(m_original))
            m_ids[&block] = apply(AddBlock{m_snapshot.idOf(&m_copy), block.getName().str()});
        // A phi that is already there would gain entries with each new edge, so phis come last.
        for (const bool isPhi : {false, true}) {
            for (const llvm::Instruction& instruction : llvm::instructions(m_original)) {
                if (llvm::isa<llvm::PHINode>(instruction) == isPhi)
                    insert(instruction);
            }
        }
        for (const auto& [slot, value] : m_forwardReferences)
            apply(SetOperand{slot, operandFor(*value)});
        return m_copy;
    }

private:
    ValueId apply(const Edit& edit) { return required(edit.apply(m_transaction)); }

    std::string entryName() const { return m_original.front().hasName() ? nameOf(m_original.front()) : ""; }

    static llvm::Value* localIn(llvm::Value& operand) {
        const auto* wrapper = llvm::dyn_cast<llvm::MetadataAsValue>(&operand);
        const auto* local = wrapper ? llvm::dyn_cast<llvm::LocalAsMetadata>(wrapper->getMetadata()) : nullptr;
        return local ? local->getValue() : llvm::isa<llvm::Instruction, llvm::Argument>(operand) ? &operand : nullptr;
    }

    Operand operandFor(llvm::Value& value) const {
        const llvm::Value* local = localIn(value);
        if (!local)
            return Literal{&value};
        if (!m_ids.contains(local))
            return Hole{value.getType()};
        if (local == &value)
            return m_ids.at(local);
        llvm::Value* echoed = m_snapshot.find(m_ids.at(local));
        return Literal{llvm::MetadataAsValue::get(value.getContext(), llvm::ValueAsMetadata::get(echoed))};
    }

    /// A token cannot be a hole, so the instruction that gives one goes in before its user.
    void insert(const llvm::Instruction& instruction) {
        if (m_ids.contains(&instruction))
            return;
        const std::vector<llvm::Value*> operands = operandsOf(instruction);
        for (const llvm::Value* operand : operands) {
            if (llvm::isa<llvm::Instruction>(operand) && operand->getType()->isTokenTy())
                insert(llvm::cast<llvm::Instruction>(*operand));
        }
        InsertInstruction edit{positionOf(instruction), formOf(instruction), {}, {}, instruction.getName().str()};
        for (llvm::Value* operand : operands)
            edit.operands.push_back(operandFor(*operand));
        for (const llvm::BasicBlock* block : blocksOf(instruction))
            edit.blocks.push_back(m_ids.at(block).as<BlockId>());
        const auto id = apply(edit).as<InstructionId>();
        m_ids[&instruction] = id;
        for (unsigned index = 0; index < operands.size(); ++index) {
            if (std::holds_alternative<Hole>(edit.operands[index]))
                m_forwardReferences.emplace_back(OperandSlot{id, index}, operands[index]);
        }
    }

    /// Above the nearest follower that is already there.
    Position positionOf(const llvm::Instruction& instruction) const {
        const llvm::Instruction* next = instruction.getNextNode();
        while (next && !m_ids.contains(next))
            next = next->getNextNode();
        return {m_ids.at(instruction.getParent()).as<BlockId>(),
                next ? m_ids.at(next).as<InstructionId>() : InstructionId()};
    }

    Transaction& m_transaction;
    const Snapshot& m_snapshot;
    llvm::Function& m_original;
    llvm::Function& m_copy;
    llvm::DenseMap<const llvm::Value*, ValueId> m_ids;
    std::vector<std::pair<OperandSlot, llvm::Value*>> m_forwardReferences;
};

/// Takes off debug records and metadata, which are not compared.
void strip(llvm::Function& function) {
    function.clearMetadata();
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        instruction.dropDbgRecords();
        instruction.eraseMetadataIf([](unsigned, llvm::MDNode*) { return true; });
        instruction.setDebugLoc({});
    }
}

/// A file may hold a name such as `%"9"`, which edits refuse on purpose.
void renameNumerals(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (instruction.hasName() && llvm::all_of(instruction.getName(), llvm::isDigit))
            instruction.setName("numeral" + instruction.getName().str());
    }
}

std::string printedBody(const llvm::Function& function, llvm::ModuleSlotTracker& tracker) {
    std::string text;
    llvm::raw_string_ostream out(text);
    tracker.incorporateFunction(function);
    for (const llvm::BasicBlock& block : function) {
        block.printAsOperand(out, false, tracker);
        for (const llvm::Instruction& instruction : block)
            instruction.print(out << '\n', tracker);
        out << '\n';
    }
    return text;
}

void expectEchoes(const std::shared_ptr<Snapshot>& snapshot) {
    Journal journal(snapshot);
    Transaction transaction(*snapshot, journal);
    std::vector<std::pair<llvm::Function*, llvm::Function*>> pairs;
    for (llvm::Function* original : llvm::to_vector(llvm::make_pointer_range(snapshot->module()))) {
        if (original->empty())
            continue;
        renameNumerals(*original);
        pairs.emplace_back(original, &Echo(transaction, *original).rebuild());
        strip(*original);
        strip(*pairs.back().second);
    }
    llvm::ModuleSlotTracker tracker(&snapshot->module());
    for (const auto& [original, copy] : pairs)
        EXPECT_EQ(printedBody(*copy, tracker), printedBody(*original, tracker)) << original->getName().str();
}

void expectOperandRanges(const Snapshot& snapshot, const LineListing& line) {
    std::vector<unsigned> marked;
    for (const Row& row : line.rows)
        llvm::append_range(marked, llvm::map_range(row.operands, std::mem_fn(&SlotRange::index)));
    const llvm::Instruction& instruction = *snapshot.find(line.id);
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    const bool hidesCount = slot && !slot->isArrayAllocation() && slot->getArraySize()->getType()->isIntegerTy(32);
    const auto count = static_cast<unsigned>(hidesCount ? 0 : operandsOf(instruction).size());
    const auto all = llvm::seq(count);
    EXPECT_EQ(marked, std::vector<unsigned>(all.begin(), all.end())) << line.rows[line.firstCodeRow].text.toStdString();
}

void expectListings(const std::shared_ptr<Snapshot>& snapshot) {
    for (const llvm::Function& function : snapshot->module()) {
        const FunctionListing listing = listFunction(*snapshot, snapshot->idOf(&function));
        EXPECT_EQ(listing.blocks.size(), function.size());
        for (const BlockListing& block : listing.blocks) {
            for (const LineListing& line : block.lines)
                expectOperandRanges(*snapshot, line);
        }
    }
}

void forEachModule(void (*expect)(const std::shared_ptr<Snapshot>&)) {
    const QFileInfoList files = QDir(qEnvironmentVariable("IRLOOM_CORPUS", IRLOOM_FIXTURES)).entryInfoList({"*.ll"});
    ASSERT_FALSE(files.empty());
    for (const QFileInfo& file : files) {
        SCOPED_TRACE(file.fileName().toStdString());
        Reading reading = readText(required(readFile(file.filePath())));
        ASSERT_FALSE(reading.error) << reading.error->message;
        EXPECT_NO_THROW(expect(std::move(reading.snapshot)));
    }
    std::cout << files.size() << " modules\n";
}

TEST(Corpus, echoesThroughEditsAlone) {
    forEachModule(expectEchoes);
}

TEST(Corpus, IsListedWithARangeForEachOperand) {
    forEachModule(expectListings);
}

TEST(Catalogue, HasEveryOpcodeWithHelp) {
    EXPECT_EQ(catalogue().size(), 66U);
    for (unsigned opcode = llvm::Instruction::TermOpsBegin; opcode < llvm::Instruction::OtherOpsEnd; ++opcode) {
        if (opcode == llvm::Instruction::UserOp1 || opcode == llvm::Instruction::UserOp2)
            continue;
        const auto found = std::ranges::find(catalogue(), static_cast<Opcode>(opcode), &OpcodeInfo::opcode);
        EXPECT_TRUE(found != catalogue().end() && !found->help.empty()) << llvm::Instruction::getOpcodeName(opcode);
    }
}

} // namespace
} // namespace irloom
