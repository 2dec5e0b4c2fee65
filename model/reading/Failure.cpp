#include "model/reading/Failure.h"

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

std::vector<Index> Failure::unusedValues() const {
    llvm::StringMap<unsigned> mentions;
    for (const Index each : function->indices())
        if (tokens[each].kind == Lexeme::Local)
            ++mentions[tokens[each].text];
    std::vector<Index> unused = tokens.definitionsIn(*function);
    std::erase_if(unused, [&](Index each) { return mentions.lookup(tokens[each].text) != 1; });
    return unused;
}

bool Failure::isCondition(Index definition) const {
    const Statement* maker = function->statementAt(definition);
    if (!maker)
        return llvm::any_of(function->parameters,
                            [&](Run each) { return each.contains(definition) && tokens[each.begin].is("i1"); });
    const llvm::StringRef opcode = tokens[maker->opcode].text;
    const Run rest{maker->opcode, maker->end};
    for (const Index at : rest.indices())
        if (tokens[at].is("to"))
            return tokens[at + 1].is("i1");
    const Run typed = opcode == "select" ? tokens.split(rest).back() : rest;
    return opcode == "icmp" || opcode == "fcmp" || opcode == "extractvalue" ||
           tokens.spelling(tokens.firstType(typed)) == "i1";
}

bool isIntegerType(llvm::StringRef type) {
    return type.consume_front("i") && !type.empty() && llvm::all_of(type, llvm::isDigit);
}

bool isFloatType(llvm::StringRef type) {
    return type == "half" || type == "bfloat" || type == "float" || type == "double";
}

} // namespace irloom::syntax
