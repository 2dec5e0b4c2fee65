#include "codegen/client/FilePlaces.h"

#include "model/query/SourceLines.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/Path.h>

namespace irloom {

namespace {

/// For code from a header of the user's, which clang names from the folder of the file that it compiled.
FilePlace placeInHeader(const llvm::Value& value, const std::string& compiled) {
    const auto place = [&](llvm::StringRef header, unsigned line) {
        llvm::SmallString<128> path(llvm::sys::path::is_absolute(header) ? "" : llvm::sys::path::parent_path(compiled));
        llvm::sys::path::append(path, llvm::sys::path::remove_leading_dotslash(header));
        const bool isSystems = header.starts_with("/usr/include/") || header.starts_with("/usr/lib/");
        return line == 0 || isSystems ? FilePlace{compiled} : FilePlace{path.str().str(), {line, 1}};
    };
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value); instruction && instruction->getDebugLoc())
        return place(instruction->getDebugLoc()->getFilename(), instruction->getDebugLoc().getLine());
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&value); function && function->getSubprogram())
        return place(function->getSubprogram()->getFilename(), function->getSubprogram()->getLine());
    return {compiled};
}

} // namespace

FilePlace FilePlaces::find(Location location) {
    const auto [unit, local] = m_lines.split(location);
    const std::string& file = m_job.linking.nameOf(unit);
    if (!local || !isCompiledByClang(QString::fromStdString(file)))
        return {file, local};
    // A worker has read this text already, or there would be no places in it.
    const auto [entry, isNew] = m_readings.try_emplace(unit);
    Reading& reading = entry->second;
    if (isNew)
        reading = readText(unit == 0 ? m_job.source : m_job.linking.units[unit - 1].source);
    const llvm::Value* value = reading.snapshot ? reading.snapshot->find(reading.map.idAt(local.line)) : nullptr;
    if (!value)
        return {file};
    const unsigned line = sourceLineOf(*value);
    return line == 0 ? placeInHeader(*value, file) : FilePlace{file, {line, 1}};
}

} // namespace irloom
