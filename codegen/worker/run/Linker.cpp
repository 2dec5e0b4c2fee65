#include "codegen/worker/run/Linker.h"

#include "codegen/common/ProgramLibraries.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/platform/LayoutDifference.h"
#include "codegen/worker/platform/Portability.h"
#include "codegen/worker/run/IdWatch.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

namespace irloom {

namespace {

llvm::Module& moduleOf(const Units& units, std::size_t unit) {
    return units[unit].snapshot->module();
}

Diagnostic errorIn(const Units& units, std::size_t unit, std::string message) {
    return {.message = std::move(message), .location = units.lines().join({.unit = unit})};
}

bool isSoleDefinition(const llvm::GlobalValue& global) {
    return global.hasExternalLinkage() && !global.isDeclaration() && !global.hasComdat();
}

std::vector<Diagnostic> doubleDefinitions(const Units& units) {
    std::vector<Diagnostic> errors;
    llvm::StringMap<Provenance> definitions;
    for (std::size_t unit = 0; unit < units.count(); ++unit) {
        for (const llvm::GlobalValue& global : moduleOf(units, unit).global_values()) {
            if (!global.hasName() || !isSoleDefinition(global))
                continue;
            const Provenance here{unit, units[unit].snapshot->idOf(&global)};
            const auto [first, isNew] = definitions.try_emplace(global.getName(), here);
            if (isNew)
                continue;
            errors.push_back({.code = Code::Redefinition,
                              .message = sentence("{0} is defined twice: in {1} and in {2}.", nameOf(global),
                                                  units.nameOf(first->second.unit), units.nameOf(unit)),
                              .location = units.locationOf(here),
                              .related = {{.message = "The other definition is here.",
                                           .location = units.locationOf(first->second)}}});
        }
    }
    return errors;
}

/// The program is for the first machine that a unit names. Every other unit must mean the same there.
std::optional<Diagnostic> settleMachine(const Units& units) {
    const auto namesMachine = [&](std::size_t unit) { return !moduleOf(units, unit).getTargetTriple().empty(); };
    std::size_t leader = 0;
    for (std::size_t unit = units.count(); unit-- > 0;)
        leader = namesMachine(unit) ? unit : leader;
    const llvm::Module& lead = moduleOf(units, leader);
    std::vector<const llvm::Module*> program(units.count());
    for (std::size_t unit = 0; unit < units.count(); ++unit)
        program[unit] = &moduleOf(units, unit);
    for (std::size_t unit = 0; unit < units.count(); ++unit) {
        llvm::Module& module = moduleOf(units, unit);
        const std::string& name = units.nameOf(unit);
        if (unit == leader)
            continue;
        const bool isForeign = namesMachine(unit) && !Abi::of(module).isLike(Abi::of(lead));
        if (const auto obstacle = isForeign ? obstacleToJoining(module, Abi::of(lead), program) : std::nullopt)
            return errorIn(units, unit,
                           sentence("{0} is for {1}, but {2} is for {3}, and {4}.", name,
                                    module.getTargetTriple().str(), units.nameOf(leader), lead.getTargetTriple().str(),
                                    *obstacle));
        if (const auto difference =
                layoutDifference(module, lead.getDataLayout(), "in " + name, "in " + units.nameOf(leader)))
            return errorIn(units, unit, sentence("The files have different data layouts: {0}.", difference->cause));
        module.setTargetTriple(lead.getTargetTriple());
        module.setDataLayout(lead.getDataLayout());
    }
    return std::nullopt;
}

/// Without what could only conflict, such as module flags.
llvm::Expected<std::unique_ptr<llvm::Module>> copyInto(llvm::LLVMContext& context, llvm::Module& module) {
    llvm::StripDebugInfo(module);
    const std::string bitcode = bitcodeOf(module);
    auto copy = llvm::parseBitcodeFile({bitcode, ""}, context);
    IRLOOM_TRY(copy);
    while (!(*copy)->named_metadata_empty())
        (*copy)->eraseNamedMetadata(&*(*copy)->named_metadata_begin());
    return copy;
}

/// LLVM's linker leaves out what nothing uses yet, though a later unit may, or it may be the function to run. So one
/// table uses it all, and afterwards tells what became of each.
constexpr llvm::StringLiteral tableName = "irloom.linked";

std::vector<llvm::GlobalValue*> globalsToKeep(llvm::Module& module) {
    std::vector<llvm::GlobalValue*> globals;
    for (llvm::GlobalValue& global : module.global_values()) {
        if (!global.getName().starts_with("llvm."))
            globals.push_back(&global);
    }
    return globals;
}

void addTable(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> globals) {
    llvm::Constant* table =
        llvm::ConstantStruct::getAnon(module.getContext(), llvm::to_vector_of<llvm::Constant*>(globals));
    llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(tableName, table->getType()))->setInitializer(table);
}

void noteBody(Units& units, std::size_t unit, const llvm::Function& original, llvm::Function& linked) {
    const auto note = [&](const llvm::Value& from, llvm::Value& to) {
        units.setProvenance(to, {unit, units[unit].snapshot->idOf(&from)});
    };
    note(original, linked);
    for (const auto& [from, to] : llvm::zip(original.args(), linked.args()))
        note(from, to);
    for (const auto& [fromBlock, toBlock] : llvm::zip(original, linked)) {
        note(fromBlock, toBlock);
        for (const auto& [from, to] : llvm::zip(fromBlock, toBlock))
            note(from, to);
    }
}

void keepLinkError(const llvm::DiagnosticInfo* diagnostic, void* message) {
    llvm::raw_string_ostream out(*static_cast<std::string*>(message));
    llvm::DiagnosticPrinterRawOStream printer(out);
    if (diagnostic->getSeverity() == llvm::DS_Error)
        diagnostic->print(printer);
}

llvm::Error linkUnit(Units& units, std::size_t unit) {
    Snapshot& program = units.program();
    auto copy = copyInto(program.context(), moduleOf(units, unit));
    IRLOOM_TRY(copy);
    const std::vector<llvm::GlobalValue*> copies = globalsToKeep(**copy);
    // The linker makes new functions, but moves their blocks. Those of a body that gives way to another are deleted.
    std::vector<llvm::WeakVH> entries;
    for (llvm::GlobalValue* global : copies) {
        auto* function = llvm::dyn_cast<llvm::Function>(global);
        entries.emplace_back(function && !function->empty() ? &function->front() : nullptr);
    }
    addTable(**copy, copies);

    const IdWatch watch(program.module(), program.ids());
    std::string cause;
    program.context().setDiagnosticHandlerCallBack(keepLinkError, &cause);
    const bool hasFailed = llvm::Linker::linkModules(program.module(), std::move(*copy));
    program.context().setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
    if (hasFailed)
        return refuse("{0}", cause);

    llvm::GlobalVariable* table = program.module().getNamedGlobal(tableName);
    for (const auto [index, original] : llvm::enumerate(globalsToKeep(moduleOf(units, unit)))) {
        llvm::Constant* linked = table->getInitializer()->getAggregateElement(index);
        if (auto* entry = llvm::cast_or_null<llvm::BasicBlock>(entries[index]))
            noteBody(units, unit, llvm::cast<llvm::Function>(*original), *entry->getParent());
        else if (llvm::isa<llvm::GlobalValue>(linked) && !program.idOf(linked))
            units.setProvenance(*linked, {unit, units[unit].snapshot->idOf(original)});
    }
    table->eraseFromParent();
    for (const llvm::GlobalValue& global : program.module().global_values())
        global.removeDeadConstantUsers();
    return llvm::Error::success();
}

/// The first unit's private globals, with their names. The linker takes a name from one if another unit exports it.
using OwnNames = std::vector<std::pair<llvm::WeakVH, std::string>>;

OwnNames ownNamesIn(llvm::Module& module) {
    OwnNames names;
    for (llvm::GlobalValue& global : module.global_values()) {
        if (global.hasLocalLinkage() && global.hasName())
            names.emplace_back(&global, global.getName());
    }
    return names;
}

/// A name that the user gives, of the function to run or in an argument, means what it means in the first unit.
void restore(const OwnNames& names, llvm::Module& module) {
    for (const auto& [own, name] : names) {
        llvm::GlobalValue* other = module.getNamedValue(name);
        if (!own || !other || other == own || other->isDeclarationForLinker() || replacesAllocator(*other) ||
            name == "main")
            continue;
        other->takeName(own);
        own->setName(name);
    }
}

} // namespace

std::vector<Diagnostic> linkUnits(Units& units) {
    if (std::vector<Diagnostic> errors = doubleDefinitions(units); !errors.empty())
        return errors;
    if (const std::optional<Diagnostic> error = settleMachine(units))
        return {*error};
    const OwnNames names = ownNamesIn(moduleOf(units, 0));
    for (std::size_t unit = 1; unit < units.count(); ++unit) {
        if (llvm::Error error = linkUnit(units, unit))
            return {errorIn(units, unit,
                            sentence("Cannot link {0}: {1}.", units.nameOf(unit), llvm::toString(std::move(error))))};
    }
    restore(names, moduleOf(units, 0));
    return {};
}

} // namespace irloom
