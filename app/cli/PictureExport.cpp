#include "app/cli/PictureExport.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/AwaitTrial.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "model/core/Names.h"
#include "model/document/Document.h"
#include "model/listing/Lister.h"
#include "model/query/FindFunction.h"
#include "views/overlays/OverlayKind.h"

namespace irloom {

namespace {

Findings awaitFindings(const Document& document, llvm::Function& function, Wanted wanted, WorkerPool& pool) {
    if (wanted == Wanted())
        return {};
    const AnalyzeJob job{document.text(), nameOf(function), wanted};
    return findingsFrom(awaitReading(pool, job), Positions(function, document.sourceMap()));
}

llvm::Expected<llvm::Function*> chooseFunction(llvm::Module& module, const std::optional<std::string>& name) {
    const auto first = llvm::find_if(module, [](const llvm::Function& each) { return !each.empty(); });
    if (name || first == module.end() || (module.getFunction("main") && !module.getFunction("main")->empty()))
        return findDefinition(module, name.value_or("main"), "draw");
    return &*first;
}

} // namespace

std::optional<std::string> drawPicture(const std::string& file, std::string source,
                                       const std::optional<std::string>& function,
                                       const std::vector<std::string>& overlays, PictureFormat format,
                                       WorkerPool& pool) {
    Document document;
    document.open(awaitTrial(std::move(source), pool));
    if (document.textError()) {
        printProblem(file, *document.textError());
        return std::nullopt;
    }
    auto chosen = chooseFunction(document.snapshot().module(), function);
    if (!chosen) {
        printError(file, llvm::toString(chosen.takeError()));
        return std::nullopt;
    }
    const Snapshot& snapshot = document.snapshot();
    const FunctionListing listing = listFunction(snapshot, snapshot.idOf(*chosen));
    const OverlayChoice choice = overlaysNamed(overlays);
    const Findings findings = awaitFindings(document, **chosen, wantedBy(choice), pool);
    const Theme theme = Theme::light();
    return Picture(listing, theme, decorate(choice, snapshot, listing, findings, theme)).bytes(format).toStdString();
}

} // namespace irloom
