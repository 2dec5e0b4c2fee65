#pragma once

#include "model/edits/surgery/Operand.h"

#include <llvm/Support/Error.h>

#include <QString>

#include <vector>

namespace irloom {

class Snapshot;

/// A value to offer in a list.
struct Choice {
    ValueId value;
    /// With its sigil.
    QString name;
    /// Its type; for a function, its signature.
    QString type;
};

Choice choiceOf(const Snapshot& snapshot, const llvm::Value& value, const std::string& name);

/// The values that fit a slot by type and by dominance: the nearest results first, then arguments, then globals.
std::vector<Choice> choicesFor(const Snapshot& snapshot, OperandSlot slot);

/// The module's functions.
std::vector<Choice> callees(const Snapshot& snapshot);

/// The type that the slot has now, such as `i32`.
QString typeOf(const Snapshot& snapshot, OperandSlot slot);

/// What the user typed for a slot: `%x`, `@g`, a constant of the slot's type, or one with its own type (`i64 7`).
/// No text is a hole.
llvm::Expected<Operand> parseOperand(const Snapshot& snapshot, OperandSlot slot, const QString& text);

/// The same two, for what could take the place of an argument or a result in all of its uses.
std::vector<Choice> replacementsFor(const Snapshot& snapshot, ValueId value);
llvm::Expected<Operand> parseReplacement(const Snapshot& snapshot, ValueId value, const QString& text);

} // namespace irloom
