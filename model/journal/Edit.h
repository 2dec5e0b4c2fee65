#pragma once

#include "model/core/Id.h"

#include <llvm/Support/Error.h>

#include <memory>
#include <string>

namespace irloom {

class Snapshot;
class Transaction;

/// A kind of edit is a plain struct with three members:
/// - `label()` names its undo step;
/// - `check(snapshot)` refuses it with a sentence, changing nothing, and is quick enough to ask during a drag;
/// - `perform(transaction)` makes a checked edit, and returns what it made or was about. If it fails after all, the
///   document takes back what it did.
template <class T>
concept EditKind = requires(const T edit, const Snapshot& snapshot, Transaction& transaction) {
    { edit.label() } -> std::convertible_to<std::string>;
    { edit.check(snapshot) } -> std::same_as<llvm::Error>;
    { edit.perform(transaction) } -> std::same_as<llvm::Expected<ValueId>>;
};

/// Any kind of edit, as a value.
class Edit {
public:
    template <class Kind>
        requires(!std::same_as<Kind, Edit>) && EditKind<Kind>
    Edit(Kind kind) : m_kind(std::make_shared<Held<Kind>>(std::move(kind))) {}

    std::string label() const { return m_kind->label(); }
    llvm::Error check(const Snapshot& snapshot) const { return m_kind->check(snapshot); }
    /// Checks, then performs. This is also how one edit makes use of another.
    llvm::Expected<ValueId> apply(Transaction& transaction) const;

private:
    struct AnyKind {
        virtual ~AnyKind() = default;
        virtual std::string label() const = 0;
        virtual llvm::Error check(const Snapshot& snapshot) const = 0;
        virtual llvm::Expected<ValueId> perform(Transaction& transaction) const = 0;
    };

    template <class Kind>
    struct Held final : AnyKind {
        explicit Held(Kind held) : kind(std::move(held)) {}
        std::string label() const override { return kind.label(); }
        llvm::Error check(const Snapshot& snapshot) const override { return kind.check(snapshot); }
        llvm::Expected<ValueId> perform(Transaction& transaction) const override { return kind.perform(transaction); }
        Kind kind;
    };

    std::shared_ptr<const AnyKind> m_kind;
};

/// Several edits as one undo step. Only the first can be checked ahead. The result is that of the last.
struct Sequence {
    std::string name;
    std::vector<Edit> edits;

    std::string label() const { return name; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
