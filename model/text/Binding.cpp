#include "model/text/Binding.h"

#include "model/core/LineDiff.h"
#include "model/core/Names.h"
#include "model/text/Remarks.h"
#include "model/text/Scanner.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

using Kind = TextPart::Kind;

/// For each statement its instruction, or null where LLVM has rewritten it.
std::vector<const llvm::Instruction*> matchIrregular(const TextItem& item, const llvm::Function& function) {
    std::vector<std::size_t> written;
    for (std::size_t index = 1; index < item.partCount(); ++index) {
        if (item.part(index).kind != Kind::Instruction)
            continue;
        const std::vector<Token> tokens = scan(item.codeOf(index));
        const auto opcode = llvm::find_if(
            tokens, [](const Token& token) { return token.kind == Lexeme::Word && !token.text.ends_with("tail"); });
        written.push_back(opcode == tokens.end() ? 0 : static_cast<std::size_t>(llvm::hash_value(opcode->text)));
    }
    std::vector<std::size_t> made;
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        made.push_back(llvm::hash_value(llvm::StringRef(instruction.getOpcodeName())));
    std::vector<const llvm::Instruction*> matches;
    auto next = llvm::inst_begin(function);
    for (const DiffStep step : diffLines(written, made)) {
        if (step != DiffStep::Add)
            matches.push_back(step == DiffStep::Keep ? &*next : nullptr);
        if (step != DiffStep::Remove)
            ++next;
    }
    return matches;
}

bool isRegular(const TextItem& item, const llvm::Function& function) {
    auto next = llvm::inst_begin(function);
    bool startsBlock = true;
    for (const TextPart& part : item.body) {
        if (part.kind == Kind::Label && !startsBlock)
            return false;
        if (part.kind != Kind::Instruction)
            continue;
        if (next == llvm::inst_end(function))
            return false;
        startsBlock = (next++)->isTerminator();
    }
    return next == llvm::inst_end(function);
}

std::optional<unsigned> numberIn(llvm::StringRef code) {
    code.consume_front("%");
    unsigned number = 0;
    return code.consumeInteger(10, number) ? std::nullopt : std::optional(number);
}

/// For each parameter of a definition, the number that is written for it, if any.
std::vector<std::optional<unsigned>> parameterNumbers(llvm::StringRef head) {
    const std::vector<Token> tokens = scan(head);
    std::vector<std::optional<unsigned>> numbers;
    auto token = std::ranges::find(tokens, Lexeme::Global, &Token::kind);
    std::size_t length = 0;
    Token last;
    for (int depth = 0; token != tokens.end() && ++token != tokens.end() && (depth > 0 || numbers.empty());) {
        if (token->kind == Lexeme::Comment)
            continue;
        depth += token->nesting();
        if (depth == 0 || (depth == 1 && token->is(",")))
            numbers.push_back(std::exchange(length, 0) > 1 && last.kind == Lexeme::Local ? numberIn(last.text)
                                                                                         : std::nullopt);
        else if (!(depth == 1 && token->is("(") && numbers.empty() && !last))
            ++length;
        last = *token;
    }
    return numbers;
}

} // namespace

void bindItem(TextItem& item, const llvm::GlobalValue& global, const Snapshot& snapshot) {
    item.head.id = snapshot.idOf(&global);
    const auto* function = llvm::dyn_cast<llvm::Function>(&global);
    if (!function || function->empty())
        return;
    item.isIrregular = !isRegular(item, *function);
    std::vector<const llvm::Instruction*> instructions;
    if (item.isIrregular)
        instructions = matchIrregular(item, *function);
    else
        llvm::append_range(instructions, llvm::make_pointer_range(llvm::instructions(*function)));

    std::vector<TextPart> body;
    body.reserve(item.body.size() + 1);
    auto instruction = instructions.begin();
    auto block = function->begin();
    bool startsBlock = true;
    for (TextPart part : item.body) {
        if (part.kind == Kind::Label ||
            (startsBlock && (part.kind == Kind::Instruction || part.kind == Kind::Record))) {
            const ValueId id = block == function->end() ? BlockId() : snapshot.idOf(&*block++);
            const std::uint32_t start = body.empty() ? item.head.end : body.back().end;
            if (part.kind == Kind::Label)
                part.id = id;
            else
                body.push_back({Kind::Label, id, start, start, start, part.line});
            startsBlock = false;
        }
        if (part.kind == Kind::Instruction) {
            part.id = snapshot.idOf(*instruction);
            startsBlock = *instruction && (*instruction)->isTerminator();
            ++instruction;
        }
        body.push_back(part);
    }
    item.body = std::move(body);
}

void readLocalNumbers(const TextItem& item, const llvm::Function& function, Snapshot& snapshot) {
    unsigned next = 0;
    const auto note = [&](const llvm::Value* value, std::optional<unsigned> written) {
        if (!value || value->hasName() || value->getType()->isVoidTy())
            return;
        if (written > next)
            next = snapshot.annotations().localNumbers[snapshot.idOf(value)] = *written;
        ++next;
    };
    if (llvm::any_of(function.args(), std::not_fn(&llvm::Value::hasName))) {
        for (const auto& [argument, written] : llvm::zip(function.args(), parameterNumbers(item.codeOf(0))))
            note(&argument, written);
    }
    for (std::size_t index = 1; index < item.partCount(); ++index) {
        if (const ValueId id = item.part(index).id)
            note(snapshot.ids().valueOf(id), numberIn(item.codeOf(index)));
    }
}

void forEachCommented(const TextItem& item, llvm::function_ref<void(ValueId, Comments)> visit) {
    for (std::size_t index = 0; index < item.partCount(); ++index) {
        if (const ValueId id = item.part(index).id)
            visit(id, commentsAround(item.leadOf(index), item.trailOf(index)));
    }
}

} // namespace irloom
