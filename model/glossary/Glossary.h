#pragma once

#include "model/core/Snapshot.h"

#include <QString>

namespace irloom {

/// Explains the word at a column of a line of IR, as "nsw: Poison if …". Empty if there is nothing to say.
/// It knows opcodes, flags, predicates, attributes, intrinsics, kinds of metadata and mangled names. With a snapshot it
/// also lists the attributes of a group such as `#0`.
QString explainWord(const QString& line, qsizetype column, const Snapshot* snapshot = nullptr);

} // namespace irloom
