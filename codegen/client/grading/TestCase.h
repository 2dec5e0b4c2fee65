#pragma once

#include <QStringList>

#include <optional>
#include <string>

namespace irloom {

/// What a program is to read, to print and to exit with.
struct TestCase {
    std::string input;
    /// As the file holds it.
    std::string output;
    int exitStatus = 0;
    /// Why the test cannot be used.
    std::optional<std::string> flaw;

    /// Its `.in`, `.out` and `.exit`, which need not exist. With no folder they lie beside the program.
    static QStringList filesOf(const QString& program, const QString& folder);
    /// For any thread.
    static TestCase read(const QString& program, const QString& folder);
};

/// The name of each test in the folder that none of the programs is for.
QStringList testsWithoutProgram(const QString& folder, const QStringList& programs);

/// Text with a byte order mark, in UTF-8 and without it. Anything else stays as it is.
std::string withoutByteOrderMark(std::string bytes);
/// Text that was saved on Windows, as a program here would print it: in UTF-8, with no byte order mark and no CRLF.
std::string withoutWindowsForm(const std::string& bytes);

} // namespace irloom
