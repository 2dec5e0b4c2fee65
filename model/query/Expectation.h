#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace irloom {

/// A pinned run: the directive `expect @factorial(5) = 120`, perhaps with `leaves [1, 2]`, `reads "..."` and `prints
/// "..."`.
struct Expectation {
    /// With its `@`.
    std::string function;
    /// As the run panel takes them.
    std::vector<std::string> arguments;
    /// Empty if the call need only return.
    std::string result;
    /// Its standard input.
    std::string reads;
    /// All of its standard output, if that is checked.
    std::optional<std::string> prints;
    /// What its array arguments hold afterwards, in order, each as a list or a string. Empty if that is not checked.
    std::vector<std::string> leaves;

    /// Nothing if the directive is not a well-formed `expect`.
    static std::optional<Expectation> parse(llvm::StringRef directive);
    std::string call() const;
    /// The call, and all that is said of it.
    std::string text() const;
    std::string directive() const { return "expect " + text(); }
    bool isMetBy(llvm::StringRef type, llvm::StringRef value) const;
};

/// Numbers are compared as values of `type`, so that 255 is -1 for `i8`.
bool isSameValue(llvm::StringRef type, llvm::StringRef written, llvm::StringRef value);

std::vector<Expectation> expectationsIn(const std::vector<std::string>& directives);

} // namespace irloom
