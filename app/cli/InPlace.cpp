#include "app/cli/InPlace.h"

#include "app/cli/Report.h"
#include "codegen/client/Compilation.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/FileSystem.h>

namespace irloom {

bool isSameFile(const std::string& file, const std::string& output) {
    return output != "-" && llvm::sys::fs::equivalent(file == "-" ? "/dev/stdin" : file, output);
}

bool canReplace(const std::string& file, const std::string& source, std::optional<ModuleFormat> format) {
    const bool isBitcode = llvm::identify_magic(source) == llvm::file_magic::bitcode;
    return !isCompiledByClang(QString::fromStdString(file)) &&
           (format == ModuleFormat::Text || (format == ModuleFormat::Bitcode && isBitcode));
}

int refuseToReplace(const std::string& output) {
    printError(output, "The output would replace the source that it is made from.");
    return status::usage;
}

} // namespace irloom
