#pragma once

#include "model/core/Id.h"

#include <llvm/Support/Error.h>

#include <string>

namespace irloom {

class Snapshot;

enum class CodeSource : std::uint8_t {
    Typed,  ///< What does not fit is refused.
    Pasted, ///< What does not fit is renamed, dropped or left as a hole.
};

/// Loose IR text: any mix of instructions, blocks and top-level items. In it, `?` stands for a hole.
struct Snippet {
    std::string text;
    CodeSource source = CodeSource::Pasted;
    /// Whether it has instructions or blocks outside a function.
    bool hasCode = false;
    /// A whole module with the same code, for a `TrialReader` to try before the snippet is parsed.
    std::string trialText;
};

/// Works on tokens alone, and so is safe for any text. `host` is the function that the code is for, if any.
llvm::Expected<Snippet> prepareSnippet(const Snapshot& snapshot, FunctionId host, std::string text, CodeSource source);

} // namespace irloom
