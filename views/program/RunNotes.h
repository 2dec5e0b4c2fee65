#pragma once

#include "codegen/jobs/RunJob.h"
#include "views/program/LinkedFiles.h"

namespace irloom {

/// Something that a run says about a place, in the document or in another file.
struct RunNote {
    QString text;
    ValueId subject;
    /// Only if it can be opened.
    QString path;
    unsigned line = 0;

    friend bool operator==(const RunNote&, const RunNote&) = default;
};

/// All that a result holds beyond its message, and where it ended if that is in another file. `subjectAt` finds what a
/// location of the job's source stands for in the document now.
std::vector<RunNote> notesOn(const RunResult& result, const RunJob& job, Editor& editor, const LinkedFiles& links,
                             llvm::function_ref<ValueId(Location)> subjectAt);

} // namespace irloom
