#include "codegen/worker/native/Tracing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCStreamer.h>

namespace irloom {

namespace {

/// With a control character, so that no name or comment is taken for it.
constexpr llvm::StringLiteral traceMark = "\001irloom ";

class Marker : public llvm::AsmPrinterHandler {
public:
    Marker(llvm::AsmPrinter& printer, std::vector<const llvm::Function*>& printed)
        : m_printer(printer), m_printed(printed) {}

    void beginFunction(const llvm::MachineFunction* function) override {
        m_printed.push_back(&function->getFunction());
        mark("begins");
    }
    void endFunction(const llvm::MachineFunction*) override { mark("ends"); }
    void beginInstruction(const llvm::MachineInstr* instruction) override {
        mark(llvm::Twine(llvm::to_underlying(originOf(*instruction))));
    }
    void endInstruction() override { mark("0"); }
    void endModule() override {}

private:
    void mark(const llvm::Twine& text) { m_printer.OutStreamer->emitRawComment(traceMark + text); }

    llvm::AsmPrinter& m_printer;
    std::vector<const llvm::Function*>& m_printed;
};

} // namespace

Tracer::Tracer(llvm::Module& module) : m_module(module) {
    llvm::StripDebugInfo(module);
    for (llvm::Function& function : module) {
        unsigned number = 0;
        for (llvm::Instruction& instruction : llvm::instructions(function))
            m_numbers.emplace_back(&instruction, ++number);
    }
}

void Tracer::locate() {
    llvm::LLVMContext& context = m_module.getContext();
    llvm::DIFile* file = llvm::DIFile::get(context, "<unknown>", "");
    llvm::DISubprogram* scope =
        llvm::DISubprogram::getDistinct(context, file, "", "", file, 0, nullptr, 0, nullptr, 0, 0,
                                        llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagZero, nullptr);
    for (const auto& [value, number] : std::exchange(m_numbers, {})) {
        if (value)
            llvm::cast<llvm::Instruction>(value)->setDebugLoc(llvm::DILocation::get(context, number, 0, scope));
    }
}

void Tracer::follow(llvm::AsmPrinter& printer) {
    printer.addAsmPrinterHandler(std::make_unique<Marker>(printer, m_printed));
}

IrOrigin originOf(const llvm::DebugLoc& location) {
    // Some back ends inline, and then the call is the origin.
    return location ? IrOrigin{location->getInlinedAtLocation()->getLine()} : IrOrigin::None;
}

IrOrigin originOf(const llvm::MachineInstr& instruction) {
    const IrOrigin origin = originOf(instruction.getDebugLoc());
    for (const llvm::MachineInstr* each = &instruction; each->isBundledWithSucc();) {
        each = each->getNextNode();
        if (originOf(each->getDebugLoc()) != origin)
            return IrOrigin::None;
    }
    return origin;
}

std::optional<IrOrigin> originMarkedBy(llvm::StringRef line) {
    llvm::StringRef text = line.split(traceMark).second;
    if (text.empty())
        return std::nullopt;
    std::uint32_t number = 0;
    return text.consumeInteger(10, number) ? IrOrigin::None : IrOrigin{number};
}

std::vector<llvm::StringRef> markedFunctions(llvm::StringRef assembly) {
    const std::string begins = traceMark.str() + "begins";
    const std::string ends = traceMark.str() + "ends";
    std::vector<llvm::StringRef> bodies;
    for (const llvm::StringRef rest : llvm::drop_begin(llvm::split(assembly, begins)))
        bodies.push_back(rest.split(ends).first);
    return bodies;
}

std::string withoutMarks(llvm::StringRef assembly) {
    const auto isCode = [](llvm::StringRef line) { return !originMarkedBy(line); };
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::copy_if(llvm::split(assembly, '\n'), std::back_inserter(lines), isCode);
    return llvm::join(lines, "\n");
}

} // namespace irloom
