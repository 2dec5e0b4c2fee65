#pragma once

#include "codegen/worker/Protocol.h"
#include "codegen/worker/WorkerFailure.h"
#include "model/text/Reader.h"
#include "model/upgrade/Upgrade.h"

namespace irloom {

inline auto fieldsOf(Related& self) {
    return std::tie(self.message, self.subject, self.location);
}

inline auto fieldsOf(TextChange& self) {
    return std::tie(self.offset, self.length, self.replacement);
}

inline auto fieldsOf(Repair& self) {
    return std::tie(self.title, self.isCertain, self.changes);
}

inline auto fieldsOf(Diagnostic& self) {
    return std::tie(self.severity, self.code, self.message, self.llvmMessage, self.subject, self.operand, self.location,
                    self.related, self.repairs);
}

/// Text or bitcode, as read. Bitcode has no lines, so neither its map nor its error holds a place.
struct Source : Reading {
    /// The text that bitcode was read as.
    std::optional<std::string> disassembly;
    /// Set if the text had to be rewritten. The map and the errors still hold places in the file as it was written.
    std::optional<Upgrade> upgrade;
};

/// Only for the worker: some input kills LLVM.
Source readSource(const std::string& bytes);

/// The source's upgrades, and its errors or else what checking its module finds, in the order of the text.
std::vector<Diagnostic> problemsOf(const Source& source);

/// Leaves time to read, verify and print that much input.
Limits limitsForReading(std::size_t bytes);

/// The problem to show when a worker did not survive the input.
Diagnostic unreadable(const WorkerFailure& failure);

} // namespace irloom
