#pragma once

#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"
#include "model/text/Items.h"

#include <llvm/AsmParser/SlotMapping.h>

#include <functional>

namespace irloom {

/// Either a snapshot with its map, or the reason why the text does not parse.
struct Reading {
    std::unique_ptr<Snapshot> snapshot;
    SourceMap map;
    std::optional<Diagnostic> error;
    /// The errors that `error` hides from the parser.
    std::vector<Diagnostic> laterErrors;
};

/// Parses `text` into a context of its own, with comments and directives. It does not verify, and keeps debug info
/// that LLVM finds invalid. Some input kills LLVM's parser, so outside the worker a `TrialReader` must go first.
/// `bindIds` may bind ids in the new snapshot; everything else gets the same ids whenever the same text is read.
Reading readText(const std::string& text, const std::function<void(Snapshot&)>& bindIds = {});

/// The two halves of `readText`, between which ids may be bound. Each may run on any thread.
struct ParsedText {
    Reading reading;
    llvm::SlotMapping slots;
    Itemised itemised;
};
ParsedText parseText(const std::string& text);
Reading bindText(ParsedText parsed);

} // namespace irloom
