#include "codegen/native/FunctionAssembly.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/diagnostics/VerifierReport.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/Regex.h>

namespace irloom {
namespace {

void replaceByDeclaration(llvm::GlobalValue& global) {
    llvm::Module& module = *global.getParent();
    llvm::GlobalValue* declared = nullptr;
    if (auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType()))
        declared =
            llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, global.getAddressSpace(), "", &module);
    else
        declared =
            new llvm::GlobalVariable(module, global.getValueType(), false, llvm::GlobalValue::ExternalLinkage, nullptr,
                                     "", nullptr, global.getThreadLocalMode(), global.getAddressSpace());
    declared->takeName(&global);
    global.replaceAllUsesWith(declared);
    global.eraseFromParent();
}

void eraseUnusedVariables(llvm::Module& module) {
    for (std::size_t count = 0; std::exchange(count, module.global_size()) != module.global_size();) {
        for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
            variable.removeDeadConstantUsers();
            if (variable.use_empty())
                variable.eraseFromParent();
        }
    }
}

/// Leaves the function, the data that it refers to, and declarations.
void isolate(llvm::Function& function) {
    llvm::Module& module = *function.getParent();
    llvm::for_each(llvm::make_early_inc_range(module.aliases()), replaceByDeclaration);
    llvm::for_each(llvm::make_early_inc_range(module.ifuncs()), replaceByDeclaration);
    for (llvm::Function& other : module) {
        if (&other == &function || other.isDeclaration())
            continue;
        // Hidden, it is still called directly.
        const bool isNear = other.isDSOLocal();
        other.deleteBody();
        other.setComdat(nullptr);
        if (isNear)
            other.setVisibility(llvm::GlobalValue::HiddenVisibility);
    }
    if (function.hasAvailableExternallyLinkage())
        function.setLinkage(llvm::GlobalValue::ExternalLinkage);
    module.setModuleInlineAsm("");
    eraseUnusedVariables(module);
    llvm::StripDebugInfo(module);
}

/// LLVM puts a block's name in a comment where its code starts, and names a block that it splits off after the
/// original. So each is named by its place. Returns the names that they had.
std::vector<std::string> markBlocks(llvm::Function& function) {
    const LocalNames nameOf(function);
    std::vector<std::string> names;
    for (llvm::BasicBlock& block : function) {
        names.push_back(nameOf(block).substr(1));
        block.setName(sentence("irloom_block_{0}_", names.size() - 1));
    }
    return names;
}

bool isForLinker(llvm::StringRef line) {
    static const llvm::Regex pattern(
        R"(^[[:space:]]*(\.(cfi_[a-z_]+|seh_[a-z_]+|file|ident|text|data|bss|section|globl|hidden|weak|local|private_extern|type|size|)"
        R"(p2align|prefalign|addrsig[_a-z]*|attribute|eabi_attribute|build_version|subsections_via_symbols|def|scl|endef)([[:space:]]|$))"
        R"(|[.$]?L?func_(begin|end)[0-9]+:$|[#;/@!]+ (-- (Begin|End) function|kill:|implicit-def:)|$))");
    return pattern.match(line);
}

/// Narrower than LLVM writes it, which is with tabs, and with comments from column 40.
std::string tightened(llvm::StringRef line) {
    static const llvm::Regex gap("   +([#;/@!][^\"]*)$");
    constexpr std::size_t operandColumn = 10;
    const auto [mnemonic, operands] = line.ltrim().split('\t');
    std::string text = (llvm::isSpace(line.front()) ? "  " : "") + mnemonic.rtrim().str();
    if (!operands.empty())
        text += std::string(operandColumn - std::min(text.size(), operandColumn - 1), ' ') + operands.str();
    return gap.sub("  \\1", text);
}

class LineReader {
public:
    explicit LineReader(std::vector<std::string> blockNames) : m_blockNames(std::move(blockNames)) {}

    std::vector<AssemblyLine> read(llvm::StringRef assembly) {
        static const llvm::Regex boundary(R"(^[#;/@!]+ %bb\.[0-9]+:|^[.$]?L?func_end[0-9]+:|[#;/@!] -- End function)");
        std::vector<AssemblyLine> lines;
        for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
            if (boundary.match(line))
                m_block.reset();
            if (isForLinker(line))
                continue;
            std::string text = withBlockNames(tightened(line));
            lines.push_back({std::move(text), m_block});
        }
        return lines;
    }

private:
    /// Moves on to the first block that the line names.
    std::string withBlockNames(llvm::StringRef line) {
        static const llvm::Regex mark("irloom_block_([0-9]+)_");
        std::string text;
        llvm::SmallVector<llvm::StringRef, 2> found;
        for (unsigned block = 0;
             mark.match(line, &found) && llvm::to_integer(found[1], block) && block < m_blockNames.size();) {
            if (text.empty())
                m_block = block;
            text += std::string(line.begin(), found[0].begin()) + m_blockNames[block];
            line = line.substr(found[0].end() - line.begin());
        }
        return text + line.str();
    }

    std::vector<std::string> m_blockNames;
    std::optional<unsigned> m_block;
};

} // namespace

llvm::Expected<FunctionAssembly> assembleFunction(const Snapshot& snapshot, llvm::Function& function,
                                                  const NativeOptions& options) {
    const bool ignoresLevel = function.hasOptNone() && options.level != llvm::CodeGenOptLevel::None;
    LineReader reader(markBlocks(function));
    isolate(function);
    if (const std::optional<std::string> complaint = whyInvalid(*function.getParent()))
        return refuse("The module is invalid: {0}", *complaint);
    llvm::Expected<NativeCode> code = compileNative(snapshot, options, llvm::CodeGenFileType::AssemblyFile);
    IRLOOM_TRY(code);
    if (ignoresLevel)
        code->notes.emplace_back("The function is optnone, and so is compiled as at O0.");
    return FunctionAssembly{reader.read(code->bytes), std::move(code->notes)};
}

} // namespace irloom
