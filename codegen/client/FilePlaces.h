#pragma once

#include "codegen/jobs/RunJob.h"
#include "model/reading/Reader.h"

#include <map>

namespace irloom {

/// A place in a file as the user wrote it. It may have no line.
struct FilePlace {
    std::string file;
    Location location;
};

/// Turns the locations in the answer to a job into places in its files: for C and C++, into lines of the source.
class FilePlaces {
public:
    /// The job outlives it.
    explicit FilePlaces(const RunJob& job) : m_job(job), m_lines(job.source, job.linking) {}

    const ProgramLines& lines() const { return m_lines; }
    /// For no location, it gives the first file.
    FilePlace find(Location location);

private:
    const RunJob& m_job;
    ProgramLines m_lines;
    /// Of the compiled units that have been asked about.
    std::map<std::size_t, Reading> m_readings;
};

} // namespace irloom
