#include "views/grading/Survey.h"

#include "codegen/client/grading/TestCase.h"

#include <QDir>

namespace irloom {

namespace {

QFileInfoList irFilesIn(const QString& folder, const QStringList& rubricFiles) {
    QFileInfoList files = QDir(folder).entryInfoList({"*.ll", "*.bc"}, QDir::Files);
    files.removeIf([&](const QFileInfo& file) { return rubricFiles.contains(file.canonicalFilePath()); });
    return files;
}

/// Among several files, the submission is the one that is named as the exercise or as its student's copy.
Entrant studentIn(const QFileInfo& folder, const Course& course, const QStringList& rubricFiles) {
    const QFileInfoList files = irFilesIn(folder.filePath(), rubricFiles);
    const QString exercise = QFileInfo(course.standard).completeBaseName();
    QFileInfoList chosen = files;
    if (files.size() > 1)
        chosen.removeIf([&](const QFileInfo& file) {
            return file.completeBaseName() != exercise && file.completeBaseName() != exercise + "-student";
        });
    if (chosen.size() == 1)
        return {folder.fileName(), chosen.front().filePath()};
    return {folder.fileName(), folder.filePath(),
            files.isEmpty()
                ? QObject::tr("This folder holds no .ll or .bc file.")
                : QObject::tr("This folder holds %1 .ll or .bc files. Leave one, or only one that is named %2.")
                      .arg(QString::number(files.size()), exercise)};
}

void addTestsWithoutProgram(const Course& course, std::vector<Entrant>& entrants) {
    QStringList programs;
    std::ranges::transform(entrants, std::back_inserter(programs), &Entrant::name);
    for (const QString& test :
         testsWithoutProgram(course.standard.isEmpty() ? course.folder : course.standard, programs))
        entrants.push_back({test + ".ll", QDir(course.folder).filePath(test + ".ll"),
                            QObject::tr("There is no program for the test %1.out.").arg(test)});
}

} // namespace

FileStamp stampOfFile(const QString& path) {
    const QFileInfo file(path);
    return {file.size(), file.fileTime(QFile::FileMetadataChangeTime)};
}

std::vector<Entrant> survey(const Course& course, const QStringList& rubricFiles) {
    std::vector<Entrant> entrants;
    for (const QFileInfo& file : irFilesIn(course.folder, rubricFiles))
        entrants.push_back({file.fileName(), file.filePath()});
    if (course.kind == Course::Kind::Tests) {
        addTestsWithoutProgram(course, entrants);
    } else {
        for (const QFileInfo& folder : QDir(course.folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            // What a Mac adds to an archive.
            if (folder.fileName() != "__MACOSX")
                entrants.push_back(studentIn(folder, course, rubricFiles));
        }
    }
    for (Entrant& entrant : entrants) {
        entrant.stamps.push_back(stampOfFile(entrant.path));
        if (course.kind == Course::Kind::Tests)
            std::ranges::transform(TestCase::filesOf(entrant.path, course.standard), std::back_inserter(entrant.stamps),
                                   stampOfFile);
    }
    std::ranges::sort(entrants, {}, &Entrant::name);
    return entrants;
}

} // namespace irloom
