#pragma once

#include <QDateTime>
#include <QStringList>

#include <optional>
#include <vector>

namespace irloom {

/// What a table is of. All its paths are absolute.
struct Course {
    enum class Kind : std::uint8_t { Submissions, Tests };

    Kind kind = Kind::Submissions;
    /// Of the submissions or the programs.
    QString folder;
    /// The exercise, or the folder of tests. That is empty if they lie beside the programs.
    QString standard;
    /// What tested programs are linked with.
    QStringList linked;
};

/// Of a file: its size, and when it last changed.
using FileStamp = std::pair<qint64, QDateTime>;
FileStamp stampOfFile(const QString& path);

/// A student, or a tested program.
struct Entrant {
    QString name;
    QString path;
    /// Why there is no file to grade, if that is so.
    QString obstacle;
    /// Of the files that its grade depends on.
    std::vector<FileStamp> stamps;

    friend bool operator==(const Entrant&, const Entrant&) = default;
};

/// What the folder holds now, by name, but for the files of the rubric. A test with no program is among them, and so
/// is a student's folder with no clear submission. For any thread.
std::vector<Entrant> survey(const Course& course, const QStringList& rubricFiles);

} // namespace irloom
