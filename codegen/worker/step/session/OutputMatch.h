#pragma once

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <optional>

namespace irloom::step {

/// Compares output with what is expected, as it comes, up to the first wrong byte.
class OutputMatch {
public:
    explicit OutputMatch(llvm::StringRef expected) : m_ahead(expected) {}

    /// True if these hold the first wrong byte.
    bool goesWrongIn(llvm::StringRef bytes) {
        if (m_wrong)
            return false;
        const auto [given, wanted] = std::ranges::mismatch(bytes, m_ahead);
        m_ahead = m_ahead.drop_front(wanted - m_ahead.begin());
        if (given != bytes.end())
            m_wrong = *given;
        return m_wrong.has_value();
    }

    friend bool operator==(const OutputMatch&, const OutputMatch&) = default;

private:
    llvm::StringRef m_ahead;
    std::optional<char> m_wrong;
};

} // namespace irloom::step
