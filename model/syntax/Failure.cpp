#include "model/syntax/Failure.h"

namespace irloom::syntax {

llvm::StringRef Failure::quoted(unsigned number) const {
    llvm::SmallVector<llvm::StringRef> parts;
    message.split(parts, '\'');
    const std::size_t part = (2 * std::size_t(number)) + 1;
    return part < parts.size() ? parts[part] : "";
}

std::vector<Index> Failure::definitionsOf(llvm::StringRef name) const {
    std::vector<Index> found = function ? tokens.definitionsIn(*function) : std::vector<Index>();
    std::erase_if(found, [&](Index each) { return referenceTo(tokens[each]) != name; });
    return found;
}

std::vector<Index> Failure::mentionsOf(llvm::StringRef name) const {
    std::vector<Index> found;
    for (const Index each : (function ? Run(*function) : Run()).indices())
        if (tokens[each].is(name))
            found.push_back(each);
    return found;
}

bool isIntegerType(llvm::StringRef type) {
    return type.consume_front("i") && !type.empty() && llvm::all_of(type, llvm::isDigit);
}

bool isFloatType(llvm::StringRef type) {
    return type == "half" || type == "bfloat" || type == "float" || type == "double";
}

} // namespace irloom::syntax
