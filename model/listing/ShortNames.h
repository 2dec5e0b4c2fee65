#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <QHash>
#include <QStringList>

namespace irloom {

/// The parts of a brief source name between its `::`, but for those within brackets.
QStringList scopesOf(const QString& name);

/// Shortens the source names of some symbols, so that they can still be told apart.
class ShortNames {
public:
    /// Those that it had before are not demangled again.
    void setSymbols(llvm::ArrayRef<llvm::StringRef> symbols);
    /// Whether none is mangled.
    bool isEmpty() const { return m_spellings.empty(); }

    /// The fullest spelling that fits and is no other symbol's, or else the function's own name and the start of what
    /// sets it apart. Empty if the symbol is not mangled.
    QString within(llvm::StringRef symbol, qsizetype columns) const;
    /// The shortest spelling that is no other symbol's.
    QString shortest(llvm::StringRef symbol) const;

private:
    /// Those of one rank leave out the same. The first is the whole name, and the last only the function's own.
    using Spellings = QStringList;

    /// How much of its start a spelling shares with that of another symbol. Nothing if they are the same.
    std::optional<qsizetype> sharedStart(const Spellings& spellings, qsizetype rank) const;
    qsizetype shortestRank(const Spellings& spellings) const;

    llvm::StringMap<Spellings> m_spellings;
    QHash<QString, std::vector<Spellings>> m_namesakes;
};

} // namespace irloom
