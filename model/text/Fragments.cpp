#include "model/text/Fragments.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Literals.h"
#include "model/text/Scanner.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {

namespace {

constexpr int deepestNesting = 64;
constexpr std::uint64_t mostLanes = 65536;

llvm::SlotMapping slotsOf(const Snapshot& snapshot) {
    llvm::SlotMapping slots;
    for (llvm::StructType* type : snapshot.annotations().structs)
        slots.NamedTypes[type->getName()] = type;
    return slots;
}

/// LLVM's parser overflows its stack on deep nesting, and runs out of memory on a huge splat.
llvm::Error checkTame(llvm::ArrayRef<Token> tokens) {
    int depth = 0;
    for (const auto [index, token] : llvm::enumerate(tokens)) {
        if ((depth += token.nesting()) > deepestNesting)
            return refuse("That is nested more than {0} deep.", deepestNesting);
        std::uint64_t lanes = 0;
        if (index > 0 && tokens[index - 1].is("<") && !token.text.getAsInteger(10, lanes) && lanes > mostLanes)
            return refuse("A vector typed here can have at most {0} lanes.", mostLanes);
    }
    return llvm::Error::success();
}

/// For a name that it does not know, LLVM's parser would invent a type or a global.
llvm::Error checkNames(const Snapshot& snapshot, const llvm::SlotMapping& slots, llvm::ArrayRef<Token> tokens) {
    for (const Token& token : tokens) {
        if (token.kind == Lexeme::Local && !slots.NamedTypes.contains(bareName(token.text)))
            return refuse("The module has no type {0}.", token.text);
        if (token.kind == Lexeme::Global && !snapshot.module().getNamedValue(bareName(token.text)))
            return refuse("The module has no {0}.", token.text);
    }
    return llvm::Error::success();
}

llvm::Expected<llvm::Constant*> parseBlockAddress(const Snapshot& snapshot, llvm::ArrayRef<Token> tokens) {
    const llvm::Function* function =
        tokens.size() == 6 ? snapshot.module().getFunction(bareName(tokens[2].text)) : nullptr;
    auto* block = llvm::dyn_cast_or_null<llvm::BasicBlock>(function ? findLocal(*function, tokens[4].text) : nullptr);
    if (!block)
        return refuse("Write blockaddress(@function, %block), with a block of that function.");
    return llvm::BlockAddress::get(block);
}

llvm::Expected<llvm::Constant*> parseWithLlvm(const Snapshot& snapshot, llvm::Type* type, llvm::StringRef text) {
    const std::vector<Token> tokens = scan(text);
    const llvm::SlotMapping slots = slotsOf(snapshot);
    IRLOOM_TRY(checkTame(tokens));
    if (!tokens.empty() && tokens.front().is("blockaddress"))
        return parseBlockAddress(snapshot, tokens);
    IRLOOM_TRY(checkNames(snapshot, slots, tokens));
    if (llvm::any_of(tokens,
                     [](const Token& token) { return token.is("blockaddress") || token.is("dso_local_equivalent"); }))
        return refuse("A constant that holds such an address can only be written in the text.");
    if (tokens.size() == 1 && tokens.front().kind == Lexeme::Global)
        return snapshot.module().getNamedValue(bareName(text));
    llvm::SMDiagnostic error;
    if (llvm::Constant* constant =
            llvm::parseConstantValue(nameOf(*type) + " " + text.str(), error, snapshot.module(), &slots))
        return constant;
    return refuse("'{0}' is not a constant of type {1}: {2}.", text, nameOf(*type), error.getMessage());
}

} // namespace

llvm::Expected<llvm::Type*> takeType(const Snapshot& snapshot, llvm::StringRef& text) {
    const std::string source = text.trim().str();
    const std::vector<Token> tokens = scan(source);
    const llvm::SlotMapping slots = slotsOf(snapshot);
    IRLOOM_TRY(checkTame(tokens));
    if (source.empty())
        return refuse("Give a type, such as i32, double or ptr.");
    // LLVM's parser takes void only as a function's result.
    if (tokens.size() == 1 && tokens.front().is("void")) {
        text = "";
        return llvm::Type::getVoidTy(snapshot.context());
    }
    // Read once in a scratch context to learn where the type ends, so that no name invents a type in the real one.
    const Snapshot scratch;
    llvm::SMDiagnostic error;
    unsigned length = 0;
    if (!llvm::parseTypeAtBeginning(source, length, error, scratch.module()))
        return refuse("'{0}' is not a type. Types look like i32, double, ptr, [4 x i8] or {{ i32, ptr }.", source);
    const std::string spelling = source.substr(0, length);
    IRLOOM_TRY(checkNames(snapshot, slots, scan(spelling)));
    llvm::Type* type = llvm::parseType(spelling, error, snapshot.module(), &slots);
    if (!type)
        return refuse("'{0}' is not a type: {1}.", spelling, error.getMessage());
    text = text.trim().drop_front(length).ltrim();
    return type;
}

llvm::Expected<llvm::Type*> parseType(const Snapshot& snapshot, llvm::StringRef text) {
    auto type = takeType(snapshot, text);
    if (type && !text.empty())
        return refuse("'{0}' does not belong to the type {1}.", text, nameOf(**type));
    return type;
}

llvm::Expected<llvm::Constant*> parseConstant(const Snapshot& snapshot, llvm::Type* type, llvm::StringRef text) {
    text = text.trim();
    const bool isSpecial = llvm::is_contained({"poison", "undef", "zeroinitializer"}, text) || text.contains('(');
    if (!isSpecial && type->isIntOrIntVectorTy() && !text.starts_with("<")) {
        auto value = parseInteger(text, type->getScalarSizeInBits());
        IRLOOM_TRY(value);
        return llvm::ConstantInt::get(type, *value);
    }
    // IR writes the bits of the rarer formats as 0xH, 0xK, 0xL, 0xM or 0xR and digits.
    const bool isRareFormat = text.size() > 2 && text.starts_with("0x") && llvm::StringRef("HKLMR").contains(text[2]);
    if (!isSpecial && !isRareFormat && type->isFPOrFPVectorTy() && !text.starts_with("<")) {
        auto value = parseFloat(text, type->getScalarType()->getFltSemantics());
        IRLOOM_TRY(value);
        return llvm::ConstantFP::get(type, *value);
    }
    return parseWithLlvm(snapshot, type, text);
}

} // namespace irloom
