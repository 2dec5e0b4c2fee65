#include "codegen/worker/run/Arguments.h"

#include "codegen/linux/Processes.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Literals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {
namespace {

using ConstantOrError = llvm::Expected<llvm::Constant*>;

llvm::Constant* inMemory(llvm::Constant* contents, llvm::Module& module) {
    auto* global = new llvm::GlobalVariable(module, contents->getType(), /*isConstant=*/false,
                                            llvm::GlobalValue::ExternalLinkage, contents, bufferPrefix);
    global->setAlignment(llvm::Align(64));
    return global;
}

llvm::Constant* stringInMemory(llvm::StringRef text, llvm::Module& module) {
    return inMemory(llvm::ConstantDataArray::getString(module.getContext(), text), module);
}

llvm::Constant* stringsInMemory(llvm::ArrayRef<std::string> texts, llvm::Module& module) {
    auto* pointer = llvm::PointerType::get(module.getContext(), 0);
    Arguments strings;
    for (const std::string& text : texts)
        strings.push_back(stringInMemory(text, module));
    strings.push_back(llvm::ConstantPointerNull::get(pointer));
    return inMemory(llvm::ConstantArray::get(llvm::ArrayType::get(pointer, strings.size()), strings), module);
}

llvm::Constant* environment(llvm::Type& pointer) {
    auto* word = llvm::Type::getInt64Ty(pointer.getContext());
    return llvm::ConstantExpr::getIntToPtr(llvm::ConstantInt::get(word, host::environmentAddress()), &pointer);
}

llvm::StringRef withoutType(llvm::StringRef text, const llvm::Type& type) {
    text = text.trim();
    text.consume_front(nameOf(type) + " ");
    return text.ltrim();
}

ConstantOrError readNumber(llvm::StringRef text, llvm::Type& type) {
    text = withoutType(text, type);
    if (text == "poison")
        return llvm::PoisonValue::get(&type);
    if (type.isIntegerTy()) {
        auto value = parseInteger(text, type.getIntegerBitWidth());
        IRLOOM_TRY(value);
        return llvm::ConstantInt::get(&type, *value);
    }
    auto value = parseFloat(text, type.getFltSemantics());
    IRLOOM_TRY(value);
    return llvm::ConstantFP::get(&type, *value);
}

/// The type that is written before the list or before its first item; failing that, `double` or `i32` by the items.
llvm::Type* itemType(llvm::StringRef before, llvm::StringRef items, const llvm::Module& module) {
    const auto [firstWord, rest] = items.split(',').first.trim().split(' ');
    const llvm::StringRef written = before.empty() && !rest.empty() ? firstWord : before;
    if (written.empty())
        return items.contains('.') ? llvm::Type::getDoubleTy(module.getContext())
                                   : llvm::Type::getInt32Ty(module.getContext());
    llvm::SMDiagnostic unused;
    llvm::Type* type = llvm::parseType(written.str(), unused, module);
    return type && (type->isIntegerTy() || type->isFloatingPointTy()) ? type : nullptr;
}

ConstantOrError readArray(llvm::StringRef text, llvm::Module& module) {
    const auto [before, list] = text.drop_back().split('[');
    llvm::Type* type = itemType(before.trim(), list, module);
    if (!type)
        return refuse("An array holds integers or floats, as in [1, 2, 3] or i64 [1, 2, 3].");
    Arguments items;
    if (!list.trim().empty())
        for (const llvm::StringRef item : llvm::split(list, ','))
            IRLOOM_TRY(readNumber(item, *type).moveInto(items.emplace_back()));
    return inMemory(llvm::ConstantArray::get(llvm::ArrayType::get(type, items.size()), items), module);
}

ConstantOrError readPointee(llvm::StringRef text, llvm::Module& module) {
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
        return stringInMemory(parseStringBytes(text.drop_front().drop_back()), module);
    if (text.contains('[') && text.ends_with(']'))
        return readArray(text, module);
    if (!text.starts_with('@'))
        return refuse("'{0}' is not a pointer. Write null, \"a string\", an array such as [1, 2, 3], or @global.",
                      text);
    if (llvm::GlobalValue* global = module.getNamedValue(bareName(text)))
        return global;
    return refuse("The module has no {0}.", text);
}

ConstantOrError readPointer(llvm::StringRef text, llvm::Type& type, llvm::Module& module) {
    text = withoutType(text, type);
    if (text == "null")
        return llvm::Constant::getNullValue(&type);
    ConstantOrError pointee = readPointee(text, module);
    IRLOOM_TRY(pointee);
    return llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(*pointee, &type);
}

/// Splits at the commas that no bracket and no string encloses.
std::vector<llvm::StringRef> splitList(llvm::StringRef list) {
    std::vector<llvm::StringRef> items;
    int depth = 0;
    bool isInString = false;
    std::size_t start = 0;
    for (const auto& [index, character] : llvm::enumerate(list)) {
        isInString ^= character == '"';
        if (isInString)
            continue;
        depth += llvm::StringRef("<{[").contains(character) - llvm::StringRef(">}]").contains(character);
        if (character == ',' && depth == 0)
            items.push_back(list.slice(std::exchange(start, index + 1), index));
    }
    if (!list.trim().empty())
        items.push_back(list.drop_front(start));
    return items;
}

ConstantOrError readValue(llvm::StringRef text, llvm::Type& type, llvm::Module& module);

ConstantOrError readAggregate(llvm::StringRef text, llvm::Type& type, llvm::Module& module) {
    const llvm::StringRef brackets = type.isVectorTy() ? "<>" : type.isStructTy() ? "{}" : "[]";
    const auto* zero = llvm::cast<llvm::ConstantAggregateZero>(llvm::Constant::getNullValue(&type));
    const unsigned count = zero->getElementCount().getKnownMinValue();
    text = withoutType(text, type);
    const bool isBracketed = text.consume_front(brackets.take_front()) && text.consume_back(brackets.take_back());
    const std::vector<llvm::StringRef> texts = splitList(text);
    if (!isBracketed || texts.size() != count)
        return refuse("Write {0} between {1} and {2}.", counted(count, "value"), brackets[0], brackets[1]);
    Arguments items(count);
    for (unsigned index = 0; index < count; ++index)
        IRLOOM_TRY(readValue(texts[index], *zero->getElementValue(index)->getType(), module).moveInto(items[index]));
    if (auto* record = llvm::dyn_cast<llvm::StructType>(&type))
        return llvm::ConstantStruct::get(record, items);
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(&type))
        return llvm::ConstantArray::get(array, items);
    return llvm::ConstantVector::get(items);
}

ConstantOrError readValue(llvm::StringRef text, llvm::Type& type, llvm::Module& module) {
    if (text.trim().empty())
        return refuse("It needs a value.");
    if (withoutType(text, type) == "poison")
        return llvm::PoisonValue::get(&type);
    if (type.isIntegerTy() || type.isFloatingPointTy())
        return readNumber(text, type);
    if (type.isPointerTy())
        return readPointer(text, type, module);
    if ((type.isAggregateType() || type.isVectorTy()) && type.isSized() && !type.isScalableTy())
        return readAggregate(text, type, module);
    return refuse("A value of this type cannot be given.");
}

bool holdsPoison(const llvm::Constant& argument) {
    if (llvm::isa<llvm::GlobalValue>(argument) && !argument.getName().starts_with(bufferPrefix))
        return false;
    return llvm::isa<llvm::PoisonValue>(argument) ||
           llvm::any_of(argument.operand_values(),
                        [](const llvm::Value* part) { return holdsPoison(*llvm::cast<llvm::Constant>(part)); });
}

} // namespace

Arguments commandLineArguments(llvm::Function& main, llvm::ArrayRef<std::string> words, Engine engine) {
    Arguments arguments;
    for (const llvm::Argument& parameter : main.args()) {
        llvm::Type* type = parameter.getType();
        if (parameter.getArgNo() == 0 && type->isIntegerTy())
            arguments.push_back(
                llvm::ConstantInt::get(type, llvm::APInt(64, words.size()).zextOrTrunc(type->getIntegerBitWidth())));
        else if (parameter.getArgNo() == 1 && type->isPointerTy())
            arguments.push_back(
                llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(stringsInMemory(words, *main.getParent()), type));
        else if (parameter.getArgNo() == 2 && type->isPointerTy())
            arguments.push_back(engine == Engine::Jit ? environment(*type)
                                                      : llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
                                                            stringsInMemory({}, *main.getParent()), type));
        else
            arguments.push_back(llvm::Constant::getNullValue(type));
    }
    return arguments;
}

const llvm::GlobalVariable* bufferOf(const llvm::Constant& argument) {
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(argument.stripPointerCasts());
    return global && global->getName().starts_with(bufferPrefix) && global->getValueType()->isArrayTy() ? global
                                                                                                        : nullptr;
}

std::string bufferText(const llvm::GlobalVariable& buffer,
                       llvm::function_ref<std::string(llvm::Type&, std::uint64_t)> itemAt) {
    llvm::Type& type = *buffer.getValueType()->getArrayElementType();
    const std::uint64_t stride = buffer.getDataLayout().getTypeAllocSize(&type);
    std::vector<std::string> items;
    for (std::uint64_t index = 0; index < buffer.getValueType()->getArrayNumElements(); ++index)
        items.push_back(itemAt(type, index * stride));
    return sentence("{0} [{1}]", nameOf(type), llvm::join(items, ", "));
}

llvm::Expected<Arguments> typedArguments(llvm::Function& function, llvm::ArrayRef<std::string> texts, Engine engine) {
    if (texts.size() != function.arg_size())
        return refuse("{0} takes {1}, but got {2}.", nameOf(function), counted(function.arg_size(), "argument"),
                      texts.size());
    Arguments arguments;
    for (const auto& [parameter, text] : llvm::zip_equal(function.args(), texts)) {
        llvm::Type& type = *parameter.getType();
        if (llvm::Error error = readValue(text, type, *function.getParent()).moveInto(arguments.emplace_back()))
            return refuse("Argument {0} {1}: {2}", nameOf(type), nameOf(parameter), llvm::toString(std::move(error)));
        if (bufferOf(*arguments.back()))
            arguments.back()->stripPointerCasts()->setName(sentence("{0} {1}", bufferPrefix, arguments.size()));
        if (engine == Engine::Jit && holdsPoison(*arguments.back()))
            return refuse("Argument {0} {1}: Compiled code has no poison. Only the stepper takes it.", nameOf(type),
                          nameOf(parameter));
    }
    return arguments;
}

} // namespace irloom
