#include "codegen/client/grading/GradedFile.h"

#include "codegen/jobs/Linking.h"
#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

namespace irloom {

std::variant<std::string, UnreadFile> readIr(const QString& path) {
    if (isCompiledByClang(path))
        return UnreadFile{"Only LLVM IR is graded, not C or C++.", false};
    if (path != "-" && isStream(path))
        return UnreadFile{"Cannot open the file: It is a pipe or a device."};
    llvm::Expected<std::string> bytes = readFile(path);
    if (bytes)
        return std::move(*bytes);
    const bool isTooLarge = bytes.errorIsA<FileTooLarge>();
    return UnreadFile{sentence("Cannot open the file: {0}.", llvm::toString(bytes.takeError())), !isTooLarge};
}

} // namespace irloom
