#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace irloom {

/// A file to offer.
struct FileEntry {
    QString title;
    QString detail;
    QString path;
};

/// The first line of each built-in file is a comment that describes it.
std::vector<FileEntry> examples();
/// In their order, with numbered titles.
std::vector<FileEntry> lessons();
/// The lesson whose exercise has that title.
std::optional<FileEntry> lessonTitled(const QString& title);
/// It goes by the exercise's title, so that a saved copy of a lesson leads on too.
std::optional<FileEntry> lessonAfter(const QString& title);

} // namespace irloom
