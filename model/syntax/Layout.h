#pragma once

#include "model/syntax/Tokens.h"

#include <llvm/ADT/StringMap.h>

namespace irloom::syntax {

/// A label or an instruction, as far as lines and tokens tell.
struct Statement : Run {
    /// Past `%name =` and `tail`. For a label it is the label.
    Index opcode = 0;
    /// The position in the body of the first statement of its block.
    std::size_t block = 0;
    bool isLabel = false;
    bool hasResult = false;
    bool isTerminator = false;
};

/// A `define` or a `declare`, from that word on.
struct FunctionText : Run {
    Index name = 0;
    Run returnType;
    std::vector<Run> parameters;
    std::vector<Statement> body;

    const Statement* statementAt(Index at) const;
};

/// A text's tokens, grouped into functions and statements.
struct Layout : Tokens {
    explicit Layout(llvm::StringRef text);

    const FunctionText* functionAt(Index at) const;
    /// The first type in `run`, which may come after flags and attributes.
    Run firstType(Run run) const;
    /// The tokens that name the function's parameters, blocks and results.
    std::vector<Index> definitionsIn(const FunctionText& function) const;
    /// The function that the statement calls, if it is a call or an invoke.
    std::optional<Index> calleeOf(const Statement& statement) const;

    std::vector<FunctionText> functions;
    /// Where each `@name` is first defined or declared.
    llvm::StringMap<Index> globals;
};

} // namespace irloom::syntax
