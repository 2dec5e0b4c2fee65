#include "model/document/Preview.h"

#include "model/document/Document.h"
#include "model/edits/InstructionEdits.h"
#include "model/listing/Colouring.h"
#include "model/listing/Lister.h"

namespace irloom {

namespace {

Row withoutResultName(const Row& row) {
    const int cut = !row.spans.empty() && row.spans.front().defines ? row.spans[1].range.start : 0;
    Row rest{row.text.mid(cut)};
    for (Span span : row.spans) {
        span.range.start -= cut;
        if (span.range.start >= 0)
            rest.spans.push_back({span.range, span.kind});
    }
    return rest;
}

} // namespace

Row previewOf(const PaletteItem& item) {
    Document scratch;
    scratch.load("define i32 @f() {\nentry:\n  unreachable\n}\n");
    const llvm::Function& function = *scratch.snapshot().module().begin();
    // A terminator would show labels that the real drop will not have.
    if (item.opcode == Opcode::None || item.isTerminator() || item.needsCallee() ||
        llvm::errorToBool(
            scratch.apply(DropInstruction{item, {scratch.snapshot().idOf(&function.front())}}).takeError()))
        return {item.label, colour(item.label)};
    const FunctionListing listing = listFunction(scratch.snapshot(), scratch.snapshot().idOf(&function));
    return withoutResultName(listing.blocks.front().lines.front().rows.front());
}

} // namespace irloom
