#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/FormatVariadic.h>

#include <string>

namespace irloom {

/// Fills `{0}`, `{1}` and so on in `pattern`.
template <class... Arguments>
std::string sentence(const char* pattern, Arguments&&... arguments) {
    return llvm::formatv(false, pattern, std::forward<Arguments>(arguments)...).str();
}

/// A failure whose message is a sentence for the user.
template <class... Arguments>
llvm::Error refuse(const char* pattern, Arguments&&... arguments) {
    return llvm::createStringError(llvm::Twine(sentence(pattern, std::forward<Arguments>(arguments)...)));
}

/// "1 block", "2 blocks".
inline std::string counted(std::size_t count, const std::string& noun) {
    return sentence("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

} // namespace irloom

/// Returns the error of an `llvm::Error` or `llvm::Expected` expression from the enclosing function.
#define IRLOOM_TRY(...)                                                                                                \
    do {                                                                                                               \
        if (llvm::Error failure = irloom::detail::errorOf(__VA_ARGS__))                                                \
            return failure;                                                                                            \
    } while (false)

namespace irloom::detail {

inline llvm::Error errorOf(llvm::Error error) {
    return error;
}

template <class T>
llvm::Error errorOf(llvm::Expected<T>& result) {
    return result.takeError();
}

template <class T>
llvm::Error errorOf(llvm::Expected<T>&& result) {
    return result.takeError();
}

} // namespace irloom::detail
