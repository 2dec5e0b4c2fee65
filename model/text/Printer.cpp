#include "model/text/Printer.h"

#include "model/core/Names.h"
#include "model/text/Directives.h"
#include "model/text/Outline.h"
#include "model/text/PrintedFunction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace irloom {

namespace {

/// Whether the type can be written without the module's numbering of unnamed structs.
bool isSpellable(const llvm::Type* type) {
    return llvm::all_of(type->subtypes(), [](const llvm::Type* part) {
        const auto* record = llvm::dyn_cast<llvm::StructType>(part);
        return record && !record->isLiteral() ? record->hasName() : isSpellable(part);
    });
}

class Printer {
public:
    explicit Printer(const Snapshot& snapshot)
        : m_snapshot(snapshot), m_notes(snapshot.annotations()), m_itemComments(m_notes.itemComments),
          m_nextFunction(snapshot.module().begin()) {
        const llvm::Module& module = snapshot.module();
        for (const llvm::GlobalValue& global :
             llvm::concat<const llvm::GlobalValue>(module.globals(), module.aliases(), module.ifuncs()))
            m_globals.push_back(&global);
        keyMetadataComments();
    }

    MappedText print(Purpose purpose) {
        if (purpose == Purpose::Save)
            writeParagraph(directiveLines(m_snapshot));
        writeParagraph(m_notes.header);
        std::string printed;
        llvm::raw_string_ostream out(printed);
        m_snapshot.module().print(out, nullptr);
        for (llvm::StringRef rest = printed; !rest.empty();)
            writeItem(rest);
        writeUnusedStructs();
        writeParagraph(commentsLeftOver());
        return std::move(m_result);
    }

private:
    void keyMetadataComments() {
        if (m_notes.metadataComments.empty())
            return;
        llvm::ModuleSlotTracker tracker(&m_snapshot.module());
        for (const auto& [node, comments] : m_notes.metadataComments) {
            std::string key;
            llvm::raw_string_ostream out(key);
            node->printAsOperand(out, tracker);
            // A node that nothing uses prints as its address, which must not decide the order.
            m_itemComments[key.front() == '!' ? key : "<" + llvm::join(comments.above, "") + comments.beside] =
                comments;
        }
    }

    void writeItem(llvm::StringRef& rest) {
        const bool isFunction =
            rest.starts_with("; Function Attrs:") || rest.starts_with("define ") || rest.starts_with("declare ");
        // The parser needs a struct's body before an instruction or a global that uses it, so types come first.
        if (isFunction || llvm::StringRef("$@!a").contains(rest.front()))
            writeUnusedStructs();
        if (isFunction)
            return writeFunction(rest, *m_nextFunction++);
        const llvm::StringRef line = takeLine(rest);
        if (line.empty())
            m_wantsBlankLine = true;
        else if (line.starts_with("@"))
            writeValue(m_snapshot.idOf(m_globals[m_nextGlobal++]), line);
        else if (!line.starts_with(";") && (m_notes.statesLayout || !line.starts_with("target datalayout")))
            writeOtherItem(line);
    }

    void writeOtherItem(llvm::StringRef line) {
        const auto entry =
            m_itemComments.empty() ? decltype(m_itemComments)::node_type() : m_itemComments.extract(itemKey(line));
        writeCommented(line, entry ? entry.mapped() : Comments());
        if (line.starts_with("%"))
            m_printedStructs.insert(itemKey(line));
    }

    void writeUnusedStructs() {
        if (std::exchange(m_wroteUnusedStructs, true))
            return;
        for (const llvm::StructType* type : m_notes.structs) {
            if (m_printedStructs.contains(nameOf(*type)) || !isSpellable(type))
                continue;
            std::string line;
            llvm::raw_string_ostream(line) << *type;
            m_wantsBlankLine &= m_printedStructs.empty();
            writeOtherItem(line);
            m_wantsBlankLine = true;
        }
    }

    void writeFunction(llvm::StringRef& rest, const llvm::Function& function) {
        const FunctionId id = m_snapshot.idOf(&function);
        const Comments& comments = m_notes.commentsOn(id);
        writeLines(comments.above, "");
        if (rest.starts_with(";"))
            writeLine(takeLine(rest));
        const PrintedFunction printed = cutFunction(rest, function);
        SourceRange range = writeCommented(printed.header, {.beside = comments.beside});
        for (const PrintedBlock& block : printed.blocks)
            writeBlock(block);
        if (!function.empty())
            range.end = writeCommented("}", commentsIn(m_notes.closingComments, id), "  ").end;
        m_result.map.set(id, range);
    }

    void writeBlock(const PrintedBlock& block) {
        const BlockId id = m_snapshot.idOf(block.block);
        const Comments& comments = m_notes.commentsOn(id);
        m_wantsBlankLine = !block.block->isEntryBlock();
        SourceRange range;
        if (block.label.empty())
            writeLines(comments.all(), "");
        else
            range = writeCommented(block.label, comments);
        for (const PrintedInstruction& instruction : block.instructions) {
            for (const llvm::StringRef record : instruction.records)
                writeLine(record);
            const SourceRange written = writeValue(m_snapshot.idOf(instruction.instruction), instruction.text, "  ");
            range = {range.begin ? range.begin : written.begin, written.end};
        }
        m_result.map.set(id, range);
    }

    SourceRange writeValue(ValueId id, llvm::StringRef code, llvm::StringRef indent = "") {
        const SourceRange range = writeCommented(code, m_notes.commentsOn(id), indent);
        m_result.map.set(id, range);
        return range;
    }

    /// Returns the range of `code`, less its indentation.
    SourceRange writeCommented(llvm::StringRef code, const Comments& comments, llvm::StringRef indent = "") {
        writeLines(comments.above, indent);
        const unsigned first = writeLine(comments.beside.empty() ? code : (code + " " + comments.beside).str());
        const auto lastLength = static_cast<unsigned>(code.size() - (code.rfind('\n') + 1));
        return {{first, static_cast<unsigned>(code.find_first_not_of(' ')) + 1},
                {first + static_cast<unsigned>(code.count('\n')), lastLength + 1}};
    }

    void writeParagraph(const std::vector<std::string>& lines) {
        m_wantsBlankLine = true;
        writeLines(lines, "");
        m_wantsBlankLine = true;
    }

    void writeLines(const std::vector<std::string>& lines, llvm::StringRef indent) {
        for (const std::string& line : lines)
            writeLine((indent + line).str());
    }

    /// Returns the number of the line on which `text` starts.
    unsigned writeLine(llvm::StringRef text) {
        if (std::exchange(m_wantsBlankLine, false) && m_lines > 0) {
            m_result.text += '\n';
            ++m_lines;
        }
        m_result.text.append(text).push_back('\n');
        return std::exchange(m_lines, m_lines + 1 + text.count('\n')) + 1;
    }

    /// The footer, after the comments on lines that LLVM no longer prints.
    std::vector<std::string> commentsLeftOver() const {
        std::vector<std::string> lines;
        for (const auto& [key, comments] : m_itemComments)
            llvm::append_range(lines, comments.all());
        llvm::append_range(lines, m_notes.footer);
        return lines;
    }

    const Snapshot& m_snapshot;
    const Annotations& m_notes;
    /// Those not written yet.
    std::map<std::string, Comments> m_itemComments;
    /// Variables, aliases and ifuncs, in the order that LLVM prints them.
    std::vector<const llvm::GlobalValue*> m_globals;
    std::size_t m_nextGlobal = 0;
    llvm::Module::const_iterator m_nextFunction;
    llvm::StringSet<> m_printedStructs;
    bool m_wroteUnusedStructs = false;
    bool m_wantsBlankLine = false;
    unsigned m_lines = 0;
    MappedText m_result;
};

} // namespace

MappedText printText(const Snapshot& snapshot, Purpose purpose) {
    return Printer(snapshot).print(purpose);
}

} // namespace irloom
