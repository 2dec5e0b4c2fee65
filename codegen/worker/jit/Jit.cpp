#include "codegen/worker/jit/Jit.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/linux/Interposition.h"
#include "codegen/linux/Libraries.h"
#include "codegen/worker/jit/ForeignCode.h"
#include "codegen/worker/platform/HostTarget.h"
#include "model/core/Refusal.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/EHFrameRegistrationPlugin.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include <cstdio>

namespace irloom {
namespace {

namespace orc = llvm::orc;

double putchard(double character) {
    std::putchar(static_cast<int>(character));
    return 0;
}

double printd(double number) {
    std::printf("%f\n", number);
    return 0;
}

/// Without a handler, an error in code generation prints and exits.
void collectError(const llvm::DiagnosticInfo* diagnostic, void* errors) {
    if (diagnostic->getSeverity() != llvm::DS_Error)
        return;
    llvm::raw_string_ostream out(*static_cast<std::string*>(errors));
    llvm::DiagnosticPrinterRawOStream printer(out);
    diagnostic->print(printer);
    out << '\n';
}

/// Addresses are those that the process has bound, since the worker may hold its own copy of a library's variable.
llvm::Expected<orc::JITDylibSP> linkProgramLibraries(orc::LLJIT& jit) {
    auto search = orc::DynamicLibrarySearchGenerator::GetForCurrentProcess(
        jit.getDataLayout().getGlobalPrefix(),
        [](const orc::SymbolStringPtr& name) { return isInProgramLibraries(*name); });
    if (!search)
        return search.takeError();
    orc::JITDylib& libraries = jit.getExecutionSession().createBareJITDylib("libraries");
    libraries.addGenerator(std::move(*search));
    return &libraries;
}

llvm::Expected<void*> loadLibrary(const NativeLibrary& library) {
    if (library.symbols.contains("malloc") || library.symbols.contains("free"))
        return refuse("{0} defines malloc or free, and a library cannot replace those in the JIT.", library.path);
    const bool isNew = !host::isLoaded(library.path);
    llvm::Expected<void*> handle = addProgramLibrary(library.path);
    if (handle && isNew)
        bindToOwnSymbols(*handle, library.symbols);
    return handle;
}

constexpr const char* warmUpModule = R"(
declare i32 @putchar(i32)
define i32 @f(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = call i32 @putchar(i32 %i)
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
})";

} // namespace

Jit::~Jit() = default;

llvm::Expected<std::unique_ptr<Jit>> Jit::create(llvm::ArrayRef<NativeLibrary> libraries) {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    std::unique_ptr<Jit> jit(new Jit);
    if (llvm::Error error = jit->setUp())
        return error;
    if (llvm::Error error = jit->load(libraries))
        return error;
    if (llvm::Error error = jit->defineLibrary())
        return error;
    return jit;
}

llvm::Error Jit::setUp() {
    auto host = orc::JITTargetMachineBuilder::detectHost();
    if (!host)
        return host.takeError();
    host->setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    if (llvm::Error error = host->createTargetMachine().moveInto(m_machine))
        return error;
    // LLJIT's own platform keeps `atexit` handlers to itself, where a call of `exit` does not run them.
    orc::LLJITBuilder builder;
    builder.setJITTargetMachineBuilder(*host).setPlatformSetUp(orc::setUpInactivePlatform);
    builder.setProcessSymbolsJITDylibSetup(linkProgramLibraries);
    if (llvm::Error error = builder.create().moveInto(m_jit))
        return error;
    m_jit->getExecutionSession().setErrorReporter([this](llvm::Error error) { noteLinkError(std::move(error)); });
    auto exceptions = orc::EHFrameRegistrationPlugin::Create(m_jit->getExecutionSession());
    if (!exceptions)
        return exceptions.takeError();
    if (auto* linker = llvm::dyn_cast<orc::ObjectLinkingLayer>(&m_jit->getObjLinkingLayer()))
        linker->addPlugin(std::move(*exceptions));
    return llvm::Error::success();
}

llvm::Error Jit::load(llvm::ArrayRef<NativeLibrary> libraries) {
    // As for a linker, a library comes before those that it needs.
    std::vector<void*> handles(libraries.size());
    for (std::size_t index = libraries.size(); index-- > 0;)
        IRLOOM_TRY(loadLibrary(libraries[index]).moveInto(handles[index]));
    for (const auto& [library, handle] : llvm::zip_equal(libraries, handles)) {
        m_jit->getMainJITDylib().addGenerator(std::make_unique<orc::DynamicLibrarySearchGenerator>(
            llvm::sys::DynamicLibrary(handle), m_jit->getDataLayout().getGlobalPrefix(),
            [&symbols = library.symbols](const orc::SymbolStringPtr& name) { return symbols.contains(*name); }));
    }
    return llvm::Error::success();
}

llvm::Error Jit::defineLibrary() {
    orc::SymbolMap symbols;
    const auto define = [&](llvm::StringRef name, auto* address) {
        symbols[m_jit->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
    };
    define("putchard", &putchard);
    define("printd", &printd);
    for (const auto& [name, address] : host::unsharedFunctions())
        define(name, address);
    define(hostFormatName, &formatForHost);
    define("__dso_handle", this);
    m_jit->getMainJITDylib().addToLinkOrder(*m_jit->getProcessSymbolsJITDylib());
    return m_jit->getProcessSymbolsJITDylib()->define(orc::absoluteSymbols(std::move(symbols)));
}

void Jit::noteLinkError(llvm::Error error) {
    m_linkError += llvm::toString(llvm::handleErrors(std::move(error), [this](const orc::SymbolsNotFound& missing) {
        for (const orc::SymbolStringPtr& symbol : missing.getSymbols()) {
            // The JIT emulates a thread-local variable, under another name.
            llvm::StringRef name = *symbol;
            name.consume_front("__emutls_v.");
            m_missingSymbols.emplace_back(name);
        }
        llvm::sort(m_missingSymbols);
    }));
}

llvm::Error Jit::compile(llvm::Module& module) {
    std::string errors;
    module.getContext().setDiagnosticHandlerCallBack(collectError, &errors);
    auto object = orc::SimpleCompiler(*m_machine)(module);
    module.getContext().setDiagnosticHandlerCallBack(nullptr);
    if (!object)
        return object.takeError();
    if (!errors.empty())
        return llvm::createStringError(llvm::StringRef(errors).trim());
    return m_jit->addObjectFile(std::move(*object));
}

llvm::Expected<void*> Jit::addressOf(llvm::StringRef name) {
    llvm::Expected<orc::ExecutorAddr> address = m_jit->lookup(name);
    if (address)
        return address->toPtr<void*>();
    const std::string consequence = llvm::toString(address.takeError());
    return llvm::createStringError(m_linkError.empty() ? consequence : m_linkError);
}

void Jit::warmUp() {
    llvm::LLVMContext context;
    llvm::SMDiagnostic unused;
    const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(warmUpModule, unused, context);
    if (const auto jit = llvm::expectedToOptional(create())) {
        adaptToHost(*module, (*jit)->machine());
        llvm::consumeError((*jit)->compile(*module));
        llvm::consumeError((*jit)->addressOf("f").takeError());
    }
}

} // namespace irloom
