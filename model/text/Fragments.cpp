#include "model/text/Fragments.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Literals.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Support/SourceMgr.h>

#include <set>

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

/// Whether the tokens could be more than a list of attributes, once they stand in a call.
bool reachesBeyondAttributes(llvm::ArrayRef<Token> tokens) {
    int depth = 0;
    return llvm::any_of(tokens, [&](const Token& token) {
        const bool isStray = depth == 0 && token.kind == Lexeme::Punctuation && !token.is("(") && !token.is("=");
        depth += token.nesting();
        return isStray ||
               llvm::is_contained({Lexeme::Global, Lexeme::Hash, Lexeme::Metadata, Lexeme::Comment}, token.kind);
    });
}

/// A module whose one call has the attributes, and in which the structs that they name are opaque.
std::string moduleWithAttributes(llvm::StringRef text, bool isOnParameter) {
    std::set<std::string> types;
    for (const Token& token : scan(text)) {
        if (token.kind == Lexeme::Local)
            types.insert(spell('%', bareName(token.text)) + " = type opaque\n");
    }
    return sentence("{0}define void @f() {{\n call void @f(ptr {1} null) {2}\n ret void\n}", llvm::join(types, ""),
                    isOnParameter ? text : "", isOnParameter ? "" : text);
}

/// The same attribute in the snapshot's context.
llvm::Expected<llvm::Attribute> adopt(const Snapshot& snapshot, llvm::Attribute foreign) {
    llvm::LLVMContext& context = snapshot.context();
    if (foreign.isStringAttribute())
        return llvm::Attribute::get(context, foreign.getKindAsString(), foreign.getValueAsString());
    const llvm::Attribute::AttrKind kind = foreign.getKindAsEnum();
    if (foreign.isConstantRangeAttribute())
        return llvm::Attribute::get(context, kind, foreign.getValueAsConstantRange());
    if (foreign.isConstantRangeListAttribute())
        return llvm::Attribute::get(context, kind, foreign.getValueAsConstantRangeList());
    if (!foreign.isTypeAttribute())
        return llvm::Attribute::get(context, kind, foreign.isIntAttribute() ? foreign.getValueAsInt() : 0);
    auto type = parseType(snapshot, nameOf(*foreign.getValueAsType()));
    IRLOOM_TRY(type);
    return llvm::Attribute::get(context, kind, *type);
}

llvm::Error checkSuits(llvm::AttributeSet attributes, llvm::Type* type) {
    if (!type)
        return attributes.getAlignment() ? refuse("align is for a parameter or a result.") : llvm::Error::success();
    const llvm::AttributeMask unsuited = llvm::AttributeFuncs::typeIncompatible(type, attributes);
    for (const llvm::Attribute each : attributes) {
        if (!each.isStringAttribute() && unsuited.contains(each.getKindAsEnum()))
            return refuse("{0} does not apply to {1}.", each.getAsString(), nameOf(*type));
    }
    return llvm::Error::success();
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

llvm::Expected<llvm::AttributeSet> parseAttributes(const Snapshot& snapshot, llvm::StringRef text, llvm::Type* type) {
    const std::vector<Token> tokens = scan(text);
    IRLOOM_TRY(checkTame(tokens));
    llvm::LLVMContext scratch;
    llvm::SMDiagnostic error;
    const auto module = reachesBeyondAttributes(tokens)
                            ? nullptr
                            : llvm::parseAssemblyString(moduleWithAttributes(text, type != nullptr), error, scratch);
    if (!module || module->getInstructionCount() != 2)
        return refuse("LLVM does not know '{0}' as attributes for this place. Write them between spaces, as in '{1}'.",
                      text, type ? "noundef align 8" : "nounwind memory(none)");
    const llvm::AttributeList parsed = llvm::cast<llvm::CallBase>(module->begin()->front().front()).getAttributes();
    llvm::AttrBuilder builder(snapshot.context());
    for (const llvm::Attribute foreign : type ? parsed.getParamAttrs(0) : parsed.getFnAttrs()) {
        auto attribute = adopt(snapshot, foreign);
        IRLOOM_TRY(attribute);
        builder.addAttribute(*attribute);
    }
    const auto attributes = llvm::AttributeSet::get(snapshot.context(), builder);
    IRLOOM_TRY(checkSuits(attributes, type));
    return attributes;
}

llvm::Expected<llvm::MaybeAlign> parseAlignment(llvm::StringRef text) {
    std::uint64_t bytes = 0;
    if (text.trim().empty())
        return llvm::MaybeAlign();
    if (text.trim().getAsInteger(10, bytes) || !llvm::isPowerOf2_64(bytes) || bytes > llvm::Value::MaximumAlignment)
        return refuse("An alignment is a power of two, such as 1, 4 or 16, up to {0}.", llvm::Value::MaximumAlignment);
    return llvm::MaybeAlign(bytes);
}

llvm::Expected<std::vector<int>> parseIndices(llvm::StringRef text) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words, ", ");
    std::vector<int> indices;
    for (const llvm::StringRef word : words) {
        int& index = indices.emplace_back(-1);
        if (word != "poison" && (word.getAsInteger(10, index) || index < 0))
            return refuse("'{0}' is not an index. Write numbers from 0, between commas.", word);
    }
    return indices;
}

} // namespace irloom
