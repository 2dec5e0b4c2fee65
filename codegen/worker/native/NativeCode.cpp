#include "codegen/worker/native/NativeCode.h"

#include "codegen/common/Targets.h"
#include "codegen/worker/native/Tracing.h"
#include "codegen/worker/platform/Abi.h"
#include "codegen/worker/platform/HostTarget.h"
#include "codegen/worker/platform/LayoutDifference.h"
#include "codegen/worker/platform/Varargs.h"
#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Regex.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

namespace irloom {
namespace {

using llvm::Triple;

/// Without one, LLVM prints an error and exits.
struct Complaints : llvm::DiagnosticHandler {
    bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
        if (info.getSeverity() == llvm::DS_Error || info.getSeverity() == llvm::DS_Warning) {
            std::string text;
            llvm::raw_string_ostream out(text);
            llvm::DiagnosticPrinterRawOStream printer(out);
            info.print(printer);
            static const llvm::Regex nowhere("^<unknown>[:0-9]+ ");
            (info.getSeverity() == llvm::DS_Error ? errors : warnings)
                .push_back(nowhere.sub("", llvm::StringRef(text).trim()));
        }
        return true;
    }

    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

llvm::Expected<Triple> tripleFor(const llvm::Module& module, const std::string& wish) {
    if (!wish.empty())
        return targetNamed(wish);
    return targetNamed(module.getTargetTriple().empty() ? llvm::sys::getProcessTriple()
                                                        : module.getTargetTriple().str());
}

std::optional<llvm::Reloc::Model> relocationFor(const Triple& triple) {
    const bool linksStatically =
        triple.isWasm() ||
        llvm::is_contained({Triple::avr, Triple::msp430, Triple::xcore, Triple::xtensa}, triple.getArch());
    return linksStatically ? std::nullopt : std::optional(llvm::Reloc::PIC_);
}

/// Bare RISC-V cannot even multiply. Its operating systems all assume these extensions.
llvm::StringRef featuresFor(const Triple& triple) {
    return triple.isRISCV() && triple.getOS() != Triple::UnknownOS ? "+m,+a,+f,+d,+c" : "";
}

std::unique_ptr<llvm::TargetMachine> machineFor(const Triple& triple, llvm::CodeGenOptLevel level) {
    llvm::TargetOptions options;
    options.UseInitArray = true;
    options.EmulatedTLS = triple.hasDefaultEmulatedTLS();
    options.MCOptions.AsmVerbose = true;
    return std::unique_ptr<llvm::TargetMachine>(backEndFor(triple)->createTargetMachine(
        triple, "", featuresFor(triple), options, relocationFor(triple), std::nullopt, level));
}

/// IR made for a fixed address takes even the C library to be near, which it is not in a position independent program.
void distrustDeclarations(llvm::Module& module) {
    for (llvm::GlobalValue& global : module.global_values())
        if (global.isDeclarationForLinker() && !global.isImplicitDSOLocal())
            global.setDSOLocal(false);
}

/// Apple's compilers name a routine to probe the stack with. LLVM's own AArch64 back end can only do so inline.
void probeStackInline(llvm::Module& module) {
    for (llvm::Function& function : module)
        if (function.hasFnAttribute("probe-stack"))
            function.addFnAttr("probe-stack", "inline-asm");
}

/// Refuses a machine on which the module would mean something else, and otherwise gives what the user should know.
llvm::Expected<std::vector<std::string>> notesOnMoving(const Snapshot& snapshot, const llvm::TargetMachine& machine) {
    const llvm::Module& module = snapshot.module();
    const std::string target = machine.getTargetTriple().str();
    const llvm::DataLayout layout = machine.createDataLayout();
    const bool namesMachine = !module.getTargetTriple().empty();
    const bool isBound = namesMachine || snapshot.annotations().statesLayout;
    constexpr const char* advice = "Compile its source for that target instead.";
    std::vector<std::string> notes;
    if (const auto difference = layoutDifference(module, layout, isBound ? "in the module" : "here", "there")) {
        if (isBound)
            return refuse("The module would mean something else on {0}: {1}. {2}", target, difference->cause, advice);
        notes.push_back(
            sentence("The module states no data layout, and so takes that of {0}: {1}.", target, difference->cause));
    }
    const Abi own = Abi::of(module);
    const Abi other = Abi::of(machine.getTargetTriple(), layout);
    if (own.list != other.list && usesVaList(module))
        return refuse("The module would mean something else on {0}, where a va_list is another thing. {1}", target,
                      advice);
    if (namesMachine && !own.isLike(other))
        notes.push_back(sentence("The module was written for {0}. It calls other code with the types of that machine.",
                                 module.getTargetTriple().str()));
    return notes;
}

llvm::Expected<std::string> generate(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type,
                                     const CodeWatch& watch) {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream out(bytes);
    {
        // The last of the text is flushed when the passes go.
        WatchedPasses passes(watch);
        passes.add(new llvm::TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
        if (machine.addPassesToEmitFile(passes, out, nullptr, type))
            return refuse("LLVM cannot write {0} for {1}.",
                          type == llvm::CodeGenFileType::ObjectFile ? "object files" : "assembly",
                          machine.getTargetTriple().str());
        passes.run(module);
    }
    return std::string(bytes);
}

} // namespace

llvm::Expected<NativeCode> compileNative(const Snapshot& snapshot, const NativeOptions& options,
                                         llvm::CodeGenFileType type, const CodeWatch& watch) {
    llvm::Module& module = snapshot.module();
    llvm::Expected<Triple> triple = tripleFor(module, options.target);
    IRLOOM_TRY(triple);
    const std::unique_ptr<llvm::TargetMachine> machine = machineFor(*triple, options.level);
    if (!machine)
        return refuse("LLVM has no code generator for {0}.", triple->str());
    auto handler = std::make_unique<Complaints>();
    const Complaints& complaints = *handler;
    module.getContext().setDiagnosticHandler(std::move(handler));

    NativeCode code;
    IRLOOM_TRY(notesOnMoving(snapshot, *machine).moveInto(code.notes));
    adaptToTarget(module, *machine);
    if (machine->isPositionIndependent() && triple->isOSBinFormatELF())
        distrustDeclarations(module);
    if (triple->isAArch64())
        probeStackInline(module);
    if (watch.tracer)
        watch.tracer->locate();
    IRLOOM_TRY(generate(module, *machine, type, watch).moveInto(code.bytes));
    if (!complaints.errors.empty())
        return refuse("LLVM cannot compile this for {0}: {1}", triple->str(), complaints.errors.front());
    llvm::append_range(code.notes, complaints.warnings);
    return code;
}

} // namespace irloom
