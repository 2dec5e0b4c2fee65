#include "model/diagnostics/VerifierReport.h"

#include "model/core/Names.h"
#include "model/text/PrintedFunction.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/EHPersonalities.h>
#include <llvm/IR/GCStrategy.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>

namespace irloom {

namespace {

/// The verifier has LLVM's own numbers for unnamed values, and not the text's.
llvm::Value* findPrinted(const llvm::Function& function, llvm::StringRef spelled) {
    unsigned slot = 0;
    if (spelled.ltrim('%').getAsInteger(10, slot))
        return findLocal(function, spelled);
    const std::vector<llvm::Value*> locals = unnamedLocalsOf(function);
    return slot < locals.size() ? locals[slot] : nullptr;
}

constexpr llvm::StringLiteral tagKind = "irloom.at";

/// The verifier gives only text. While this lives, each instruction carries a node of its own, whose number
/// tells in that text which instruction is meant.
class InstructionTags {
public:
    InstructionTags(llvm::Module& module, llvm::ArrayRef<llvm::Function*> functions)
        : m_kind(module.getContext().getMDKindID(tagKind)) {
        llvm::LLVMContext& context = module.getContext();
        llvm::Metadata* name = llvm::MDString::get(context, tagKind);
        for (llvm::Function* function : functions) {
            for (llvm::Instruction& instruction : llvm::instructions(function)) {
                auto* index = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), m_tagged.size());
                auto* tag = llvm::MDNode::get(context, {name, llvm::ConstantAsMetadata::get(index)});
                instruction.setMetadata(m_kind, tag);
                m_tagged[tag] = &instruction;
            }
        }
        numberTags(module);
    }
    InstructionTags(const InstructionTags&) = delete;
    InstructionTags& operator=(const InstructionTags&) = delete;

    ~InstructionTags() {
        for (const auto& [tag, instruction] : m_tagged)
            instruction->setMetadata(m_kind, nullptr);
    }

    llvm::Instruction* instructionIn(llvm::StringRef line) const {
        llvm::StringRef number = line.rsplit(("!" + tagKind + " !").str()).second;
        unsigned slot = 0;
        return number.consumeInteger(10, slot) ? nullptr : m_bySlot.lookup(slot);
    }

private:
    void numberTags(const llvm::Module& module) {
        if (m_tagged.empty())
            return;
        llvm::ModuleSlotTracker tracker(&module);
        // The tracker numbers nothing until it is asked for a slot.
        m_tagged.begin()->first->printAsOperand(llvm::nulls(), tracker);
        llvm::ModuleSlotTracker::MachineMDNodeListType nodes;
        tracker.collectMDNodes(nodes, 0, std::numeric_limits<unsigned>::max());
        for (const auto& [slot, node] : nodes) {
            if (llvm::Instruction* instruction = m_tagged.lookup(node))
                m_bySlot[slot] = instruction;
        }
    }

    unsigned m_kind;
    llvm::DenseMap<const llvm::MDNode*, llvm::Instruction*> m_tagged;
    llvm::DenseMap<unsigned, llvm::Instruction*> m_bySlot;
};

/// Whether a line of the report prints a value, a type or metadata, and so continues the complaint above it.
bool isDetail(llvm::StringRef line) {
    Scanner scanner(line);
    const Token first = scanner.next();
    const Token second = scanner.next();
    if (line.starts_with(" ") || !second || first.is("define") || first.is("declare"))
        return true;
    if (first.kind == Lexeme::Metadata)
        return second.kind != Lexeme::Word;
    if (first.kind == Lexeme::Hash)
        return second.is("(");
    if (first.kind != Lexeme::Word)
        return !first.is("'") && first.kind != Lexeme::String;
    const bool isConstant = llvm::is_contained({"null", "undef", "poison", "true", "false", "addrspace", "none",
                                                "zeroinitializer", "getelementptr", "blockaddress", "inttoptr"},
                                               second.text);
    return first.isTypeWord() && (second.kind != Lexeme::Word || isConstant);
}

bool mentionsDebugInfo(llvm::StringRef line) {
    return line.contains("!DI") || line.contains("#dbg") || line.contains("DICompileUnit");
}

class ReportReader {
public:
    ReportReader(llvm::Module& module, std::vector<llvm::Function*> functions)
        : m_module(module), m_functions(std::move(functions)), m_tags(module, m_functions) {}

    std::vector<Finding> read(llvm::StringRef report) const {
        std::vector<Finding> findings;
        while (!report.empty()) {
            const llvm::StringRef line = takeLine(report);
            if (findings.empty() || !isDetail(line))
                findings.push_back({line.trim().str(), {}, line.contains("dbg") || line.contains("debug info")});
            else if (llvm::Value* culprit = valueIn(line))
                findings.back().culprits.push_back(culprit);
            findings.back().isAboutDebugInfo |= mentionsDebugInfo(line);
        }
        return findings;
    }

private:
    llvm::Value* valueIn(llvm::StringRef line) const {
        if (line.starts_with(" "))
            return m_tags.instructionIn(line);
        if (line.consume_front("label "))
            return blockNamed(line);
        for (const Token& token : scan(line)) {
            if (token.kind == Lexeme::Global)
                return m_module.getNamedValue(bareName(token.text));
        }
        return nullptr;
    }

    /// The report does not say in which function a label is: it is one that fails by itself.
    llvm::Value* blockNamed(llvm::StringRef spelled) const {
        if (m_functions.size() == 1)
            return findPrinted(*m_functions.front(), spelled);
        for (const llvm::Function* function : m_functions) {
            llvm::Value* block = findPrinted(*function, spelled);
            if (llvm::isa_and_nonnull<llvm::BasicBlock>(block) && !block->use_empty() && fails(*function))
                return block;
        }
        return nullptr;
    }

    bool fails(const llvm::Function& function) const {
        const auto [entry, isNew] = m_fails.try_emplace(&function);
        if (isNew)
            entry->second = llvm::verifyFunction(function);
        return entry->second;
    }

    llvm::Module& m_module;
    std::vector<llvm::Function*> m_functions;
    InstructionTags m_tags;
    mutable llvm::DenseMap<const llvm::Function*, bool> m_fails;
};

/// A complaint that names nothing belongs to the next function that draws the same one by itself.
void blameFunctions(llvm::Module& module, std::vector<Finding>& findings) {
    llvm::StringMap<std::vector<Finding*>> unplaced;
    for (Finding& finding : llvm::reverse(findings)) {
        if (finding.culprits.empty() && !finding.isAboutDebugInfo)
            unplaced[finding.message].push_back(&finding);
    }
    for (llvm::Function& function : module) {
        if (unplaced.empty() || function.empty() || !llvm::verifyFunction(function))
            continue;
        std::string report;
        llvm::raw_string_ostream out(report);
        llvm::verifyFunction(function, &out);
        for (llvm::StringRef rest = report; !rest.empty();) {
            const auto waiting = unplaced.find(takeLine(rest).trim());
            if (waiting == unplaced.end() || waiting->second.empty())
                continue;
            waiting->second.back()->culprits.push_back(&function);
            waiting->second.pop_back();
        }
    }
}

std::string firstLineOf(llvm::StringRef report) {
    return takeLine(report).str();
}

bool hasKnownCollector(const llvm::Function& function) {
    return function.hasGC() && llvm::any_of(llvm::GCRegistry::entries(),
                                            [&](const auto& known) { return known.getName() == function.getGC(); });
}

/// For these the verifier looks up a funclet or a collector, and crashes if there is none.
std::vector<Finding> callsThatCrashVerifier(llvm::Function& function) {
    const bool hasFunclets = !function.empty() && function.hasPersonalityFn() &&
                             llvm::isScopedEHPersonality(llvm::classifyEHPersonality(function.getPersonalityFn()));
    llvm::SmallPtrSet<llvm::BasicBlock*, 32> reached;
    if (hasFunclets)
        reached.insert_range(llvm::depth_first(&function));
    std::vector<Finding> findings;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        const llvm::Intrinsic::ID id = call ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
        if (id == llvm::Intrinsic::experimental_gc_relocate && !hasKnownCollector(function))
            findings.push_back({"A gc.relocate needs a function with a gc that LLVM knows", {&instruction}});
        else if (hasFunclets && llvm::IntrinsicInst::mayLowerToFunctionCall(id) &&
                 !reached.contains(instruction.getParent()))
            findings.push_back(
                {"In a function with funclets, this intrinsic cannot stand in a block that nothing reaches",
                 {&instruction}});
    }
    return findings;
}

} // namespace

std::vector<Finding> runVerifier(llvm::Module& module) {
    for (llvm::Function& function : module) {
        if (std::vector<Finding> findings = callsThatCrashVerifier(function); !findings.empty())
            return findings;
    }
    bool hasBrokenDebugInfo = false;
    const bool isBroken = llvm::verifyModule(module, nullptr, &hasBrokenDebugInfo);
    if (!isBroken && !hasBrokenDebugInfo)
        return {};
    const auto functions = llvm::make_pointer_range(module);
    const ReportReader reader(module, {functions.begin(), functions.end()});
    std::string report;
    llvm::raw_string_ostream out(report);
    llvm::verifyModule(module, &out, &hasBrokenDebugInfo);
    std::vector<Finding> findings = reader.read(report);
    // The verifier's two answers overrule what the text suggests.
    if (!isBroken || !hasBrokenDebugInfo || llvm::all_of(findings, std::mem_fn(&Finding::isAboutDebugInfo))) {
        for (Finding& finding : findings)
            finding.isAboutDebugInfo = !isBroken;
    }
    blameFunctions(module, findings);
    return findings;
}

std::vector<Finding> runVerifier(llvm::Function& function) {
    // LLVM notices this only when it verifies the intrinsic.
    const auto* personality =
        function.hasPersonalityFn() ? llvm::dyn_cast<llvm::Function>(function.getPersonalityFn()) : nullptr;
    if (personality && personality->isIntrinsic())
        return {{"Invalid user of intrinsic instruction!", {&function}}};
    if (std::vector<Finding> findings = callsThatCrashVerifier(function);
        !findings.empty() || !llvm::verifyFunction(function))
        return findings;
    const ReportReader reader(*function.getParent(), {&function});
    std::string report;
    llvm::raw_string_ostream out(report);
    llvm::verifyFunction(function, &out);
    return reader.read(report);
}

std::optional<std::string> whyInvalid(const llvm::Module& module) {
    std::string report;
    llvm::raw_string_ostream out(report);
    bool hasBrokenDebugInfo = false;
    return llvm::verifyModule(module, &out, &hasBrokenDebugInfo) ? std::optional(firstLineOf(report)) : std::nullopt;
}

std::optional<std::string> whyInvalid(const llvm::Function& function) {
    std::string report;
    llvm::raw_string_ostream out(report);
    return llvm::verifyFunction(function, &out) ? std::optional(firstLineOf(report)) : std::nullopt;
}

} // namespace irloom
