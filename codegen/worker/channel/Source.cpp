#include "codegen/worker/channel/Source.h"

#include "model/core/Refusal.h"
#include "model/diagnostics/check/Check.h"
#include "model/exercise/Exercise.h"
#include "model/upgrade/OldModule.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/CommandLine.h>

namespace irloom {
namespace {

/// Left on, the upgrade aborts on an invalid module, and silently drops debug info that is invalid.
void keepDebugInfoAsItIs() {
    if (llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"))
        option->addOccurrence(0, option->ArgStr, "true");
}

llvm::Expected<std::string> disassemble(llvm::StringRef bitcode) {
    keepDebugInfoAsItIs();
    llvm::LLVMContext context;
    auto module = llvm::parseBitcodeFile({bitcode, ""}, context);
    IRLOOM_TRY(module);
    std::string text;
    llvm::raw_string_ostream(text) << **module;
    return text;
}

Source readBitcode(llvm::StringRef bytes) {
    Source source;
    if (llvm::Error error = disassemble(bytes).moveInto(source.disassembly.emplace())) {
        const std::string reason = llvm::toString(std::move(error));
        source.error = {.code = Code::Unreadable,
                        .message = sentence("This bitcode is damaged, or from a later LLVM: {0}.", reason),
                        .llvmMessage = reason};
        return source;
    }
    Reading reading = readText(*source.disassembly);
    source.snapshot = std::move(reading.snapshot);
    source.error = std::move(reading.error);
    if (source.error)
        source.error->location = {};
    return source;
}

Source readUpgraded(Upgrade upgraded) {
    Source source{readText(upgraded.rewrite.text())};
    if (source.error)
        upgraded.rewrite.moveToOriginal(*source.error);
    else
        source.map = SourceMap(source.snapshot->text(),
                               [rewrite = upgraded.rewrite](Location place) { return rewrite.toOriginal(place); });
    for (Diagnostic& error : source.laterErrors)
        upgraded.rewrite.moveToOriginal(error);
    source.upgrade = std::move(upgraded);
    return source;
}

} // namespace

bool isBitcode(llvm::StringRef bytes) {
    return bytes.size() >= 4 && llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end());
}

std::string bitcodeOf(const llvm::Module& module) {
    std::string bytes;
    llvm::raw_string_ostream out(bytes);
    llvm::WriteBitcodeToFile(module, out);
    return bytes;
}

Source readSource(const std::string& bytes) {
    if (isBitcode(bytes))
        return readBitcode(bytes);
    Source source{readText(bytes)};
    if (source.error || hasOnlyCarriageReturns(bytes) || mayBeOutdated(source.snapshot->module()))
        if (std::optional<Upgrade> upgraded = upgrade(bytes))
            source = readUpgraded(std::move(*upgraded));
    if (source.error && llvm::StringRef(source.upgrade ? source.upgrade->rewrite.text() : bytes).contains('\0')) {
        source = {{.error = Diagnostic{.llvmMessage = source.error->llvmMessage, .location = source.error->location}}};
        source.error->code = Code::Unreadable;
        source.error->message = "This is not LLVM IR: it holds binary data, and is not bitcode.";
    }
    return source;
}

llvm::Module& moduleAsStated(const Source& source) {
    llvm::Module& module = source.snapshot->module();
    if (!source.snapshot->annotations().statesLayout)
        module.setDataLayout("");
    return module;
}

std::vector<Diagnostic> problemsOf(const Source& source) {
    std::vector<Diagnostic> problems = source.error ? std::vector{*source.error} : checkModule(*source.snapshot);
    locate(problems, source.map);
    llvm::append_range(problems, source.laterErrors);
    if (source.snapshot && !source.disassembly) {
        for (Diagnostic& problem : problemsOfDirectives(source.snapshot->annotations().directives, [&] {
                 return llvm::StringRef(source.snapshot->text().whole());
             })) {
            if (source.upgrade)
                source.upgrade->rewrite.moveToOriginal(problem);
            problems.push_back(std::move(problem));
        }
    }
    if (source.upgrade)
        llvm::append_range(problems, source.upgrade->warnings);
    std::ranges::sort(problems, {}, [](const Diagnostic& each) { return std::tie(each.location, each.message); });
    return problems;
}

} // namespace irloom
