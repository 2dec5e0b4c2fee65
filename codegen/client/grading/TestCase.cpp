#include "codegen/client/grading/TestCase.h"

#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>
#include <QStringDecoder>

namespace irloom {

QStringList TestCase::filesOf(const QString& program, const QString& folder) {
    const QFileInfo file(program);
    const QString stem = QDir(folder.isEmpty() ? file.path() : folder).filePath(file.completeBaseName());
    return {stem + ".in", stem + ".out", stem + ".exit"};
}

TestCase TestCase::read(const QString& program, const QString& folder) {
    TestCase test;
    const auto contentsOf = [&test](const QString& path) -> std::optional<std::string> {
        if (const QFileInfo file(path); !file.exists() && !file.isSymLink())
            return std::nullopt;
        llvm::Expected<std::string> bytes = isStream(path) ? refuse("It is a pipe or a device") : readFile(path);
        if (bytes)
            return std::move(*bytes);
        test.flaw = sentence("Cannot open {0}: {1}.", path.toStdString(), llvm::toString(bytes.takeError()));
        return std::nullopt;
    };
    const QStringList files = filesOf(program, folder);
    test.input = withoutWindowsForm(contentsOf(files[0]).value_or(""));
    if (std::optional<std::string> output = contentsOf(files[1]))
        test.output = std::move(*output);
    else if (!test.flaw)
        test.flaw = sentence("There is no {0}. If the program is to print nothing, make that file and leave it empty.",
                             files[1].toStdString());
    if (const std::optional<std::string> written = contentsOf(files[2])) {
        std::uint8_t status = 0;
        if (llvm::StringRef(withoutWindowsForm(*written)).trim().getAsInteger(10, status))
            test.flaw = sentence("{0} must hold one number from 0 to 255.", files[2].toStdString());
        test.exitStatus = status;
    }
    return test;
}

std::string withoutByteOrderMark(std::string bytes) {
    if (const auto encoding = QStringConverter::encodingForData(bytes)) {
        QStringDecoder decoder(*encoding, QStringConverter::Flag::Stateless);
        if (const QString decoded = decoder(QByteArrayView(bytes)); !decoder.hasError())
            return decoded.toStdString();
    }
    return bytes;
}

std::string withoutWindowsForm(const std::string& bytes) {
    return QByteArray::fromStdString(withoutByteOrderMark(bytes)).replace("\r\n", "\n").toStdString();
}

QStringList testsWithoutProgram(const QString& folder, const QStringList& programs) {
    QSet<QString> written;
    for (const QString& program : programs)
        written << QFileInfo(program).completeBaseName();
    QStringList names;
    for (const QFileInfo& output : QDir(folder).entryInfoList({"*.out"}, QDir::Files)) {
        if (!written.contains(output.completeBaseName()))
            names << output.completeBaseName();
    }
    return names;
}

} // namespace irloom
