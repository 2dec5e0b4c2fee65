#pragma once

#include "codegen/jobs/Protocol.h"
#include "codegen/jobs/WorkerFailure.h"
#include "model/diagnostics/Diagnostic.h"

namespace irloom {

// What every job that reads a module needs.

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

/// Leaves time to read, verify and print that much input.
Limits limitsForReading(std::size_t bytes);

/// The problem to show when a worker did not survive the input.
Diagnostic unreadable(const WorkerFailure& failure);

} // namespace irloom
