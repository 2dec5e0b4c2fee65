#include "views/program/RunNotes.h"

#include "codegen/client/FilePlaces.h"
#include "model/core/Refusal.h"
#include "model/listing/Demangle.h"
#include "model/query/SourceLines.h"

namespace irloom {

std::vector<RunNote> notesOn(const RunResult& result, const RunJob& job, Editor& editor, const LinkedFiles& links,
                             llvm::function_ref<ValueId(Location)> subjectAt) {
    FilePlaces places(job);
    std::vector<RunNote> notes;
    const auto add = [&](const std::string& message, Location location) {
        RunNote& note = notes.emplace_back();
        std::string place;
        if (const std::size_t unit = places.lines().split(location).unit; unit > 0) {
            const auto [file, at] = places.find(location);
            place = file + (at ? sentence(":{0}: ", at.line) : ": ");
            // A header is no document.
            note.path = file == job.linking.nameOf(unit) ? links.pathOf(file) : QString();
            note.line = at.line;
        } else if (const llvm::Value* subject = editor.snapshot().find(note.subject = subjectAt(location))) {
            const bool isCompiled = isCompiledByClang(QString::fromStdString(job.linking.sourceName));
            if (const unsigned line =
                    isCompiled ? sourceLineOf(*subject) : editor.document().sourceMap().locationOf(note.subject).line)
                place = sentence("Line {0}: ", line);
        }
        note.text = withSourceNames(QString::fromStdString(place + message));
    };
    const auto addRelated = [&](const Diagnostic& problem) {
        for (const Related& related : problem.related)
            add(related.message, related.location);
    };

    if (places.lines().split(result.location).unit > 0)
        add(result.outcome == Outcome::Refused ? "The cause is here." : "The run ended here.", result.location);
    for (const auto [index, problem] : llvm::enumerate(result.problems)) {
        // The first is the result's own message.
        if (index > 0)
            add(problem.message, problem.location);
        addRelated(problem);
    }
    for (const Diagnostic& note : result.notes) {
        add(note.message, note.location);
        addRelated(note);
    }
    return notes;
}

} // namespace irloom
