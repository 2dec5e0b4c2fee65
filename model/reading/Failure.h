#pragma once

#include "model/core/Refusal.h"
#include "model/syntax/Layout.h"

namespace irloom::syntax {

/// Where the parser gave up, and what it said.
struct Failure {
    const Layout& tokens;
    llvm::StringRef message;
    Index at = 0;
    /// Null outside a function, and outside a statement.
    const FunctionText* function = nullptr;
    const Statement* statement = nullptr;

    const Token& token() const { return tokens[at]; }
    llvm::StringRef opcode() const { return statement ? tokens[statement->opcode].text : ""; }
    /// What stands between the message's pair of single quotes of that number.
    llvm::StringRef quoted(unsigned number) const;
    Diagnostic problem(Code code, std::string sentence) const {
        return {.code = code, .message = std::move(sentence), .location = tokens.locationOf(at)};
    }
    Related related(Index place, std::string sentence) const {
        return {.message = std::move(sentence), .location = tokens.locationOf(place)};
    }
    /// The tokens that define a local name in the function.
    std::vector<Index> definitionsOf(llvm::StringRef name) const;
    /// The tokens of the function that spell it, labels aside.
    std::vector<Index> mentionsOf(llvm::StringRef name) const;
    /// The tokens that define a value which nothing in the function uses.
    std::vector<Index> unusedValues() const;
    /// Whether the name may be that of an i1.
    bool isCondition(Index definition) const;
};

/// Nothing if the failure is not of the explainer's kind.
using Explanation = std::optional<Diagnostic>;

Explanation explainNames(const Failure& failure);
Explanation explainBlocks(const Failure& failure);
Explanation explainTypes(const Failure& failure);
Explanation explainLiterals(const Failure& failure);
Explanation explainSpelling(const Failure& failure);
Explanation explainGlobals(const Failure& failure);
Explanation explainOperands(const Failure& failure);
Explanation explainStrings(const Failure& failure);
Explanation explainRetired(const Failure& failure);

bool isIntegerType(llvm::StringRef type);
bool isFloatType(llvm::StringRef type);

} // namespace irloom::syntax
