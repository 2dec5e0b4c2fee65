#include "codegen/jobs/OpenResult.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace irloom {

bool madeAChoice(const RunResult& result) {
    return llvm::any_of(result.notes, [](const Diagnostic& note) { return note.message.starts_with("This freeze"); });
}

bool leavesResultOpen(const RunResult& result) {
    const llvm::StringRef value = result.value ? llvm::StringRef(*result.value) : "";
    return madeAChoice(result) || value.contains("poison") || value.contains("undef") || value.contains('?');
}

} // namespace irloom
