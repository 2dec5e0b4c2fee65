#include "model/text/splice/Perishables.h"

#include "model/core/Names.h"
#include "model/text/Remarks.h"
#include "model/text/Scanner.h"

#include <llvm/IR/Function.h>

namespace irloom {

void Perishables::noteChange(llvm::StringRef text) {
    for (const Token& token : m_hasAny ? scan(text) : std::vector<Token>()) {
        if (token.kind == Lexeme::Global)
            m_mentioned.insert(bareName(token.text));
    }
}

bool Perishables::mayBeStale(llvm::StringRef order) const {
    bool namesGlobal = false;
    for (const Token& token : scan(order)) {
        namesGlobal |= token.kind == Lexeme::Global;
        if (token.kind == Lexeme::Global && m_mentioned.contains(bareName(token.text)))
            return true;
    }
    // Nothing tells who uses a constant expression or an aggregate.
    const llvm::StringRef value = order.rsplit('{').first.rtrim(", \t\r\n");
    return !namesGlobal && !value.empty() && llvm::StringRef(")>]}").contains(value.back());
}

void Perishables::dropStale(const TextWriter& writer, llvm::ArrayRef<GlobalId> rewritten) const {
    const std::string& lineEnd = writer.text().habits().lineEnd;
    for (std::size_t index = 0; m_hasAny && index < writer.items().size(); ++index) {
        const TextItem& item = writer.items()[index];
        if (item.key == "^" || (item.key.starts_with("uselistorder") && mayBeStale(item.codeOf(0)))) {
            writer.remove(index, leftByDeleting(item.leadOf(0), item.trailOf(0), lineEnd));
        } else if (llvm::is_contained(llvm::map_range(item.body, std::mem_fn(&TextPart::kind)),
                                      TextPart::Kind::UseListOrder)) {
            const auto& function = llvm::cast<llvm::Function>(*writer.snapshot().find(item.owner()));
            const bool areAllStale = llvm::is_contained(rewritten, item.owner()) ||
                                     (m_mentioned.contains(bareName(item.key)) &&
                                      llvm::any_of(function, std::mem_fn(&llvm::BasicBlock::hasAddressTaken)));
            std::string text;
            for (std::size_t part = 0; part < item.partCount(); ++part) {
                text += item.part(part).kind == TextPart::Kind::UseListOrder &&
                                (areAllStale || mayBeStale(item.codeOf(part)))
                            ? leftByDeleting(item.leadOf(part), item.trailOf(part), lineEnd)
                            : (item.leadOf(part) + item.codeOf(part) + item.trailOf(part)).str();
            }
            writer.replace(index, std::move(text));
        }
    }
}

} // namespace irloom
