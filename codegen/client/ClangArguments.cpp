#include "codegen/client/ClangArguments.h"

#include <QDir>
#include <QRegularExpression>

namespace irloom {

namespace {

/// At -O0 clang forces `noinline` on every function. So this is -O1 without its passes and without what -O1 adds
/// for them: alias tags, and the inline functions of the C library's headers.
QStringList unoptimised(const ClangOptions& options) {
    QStringList arguments{
        "-O1", "-Xclang", "-disable-llvm-passes", "-fno-strict-aliasing", "-U__OPTIMIZE__", "-D__NO_INLINE__"};
    if (!options.marksLifetimes)
        arguments << "-Xclang" << "-disable-lifetime-markers";
    return arguments;
}

/// clang hands the bare name of its input to itself as an argument, and takes one that starts with `@` for a file of
/// options. So such a file is included into an empty input.
QStringList inputFor(const QString& path) {
    const QString name = "./" + QFileInfo(path).fileName();
    if (name.startsWith("./@"))
        return {"-Xclang", "-main-file-name", "-Xclang", name, "-include", name, "-"};
    return {name};
}

} // namespace

QStringList clangArguments(const Clang& clang, const QString& path, const ClangOptions& options) {
    QStringList flags;
    for (const std::string& flag : options.flags)
        flags << QString::fromStdString(flag);
    const auto hasFlag = [&](const char* pattern) { return flags.indexOf(QRegularExpression(pattern)) >= 0; };

    const bool isC = path.endsWith(".c");
    QStringList arguments{"-S", "-emit-llvm", "-o", "-", "-x", isC ? "c" : "c++", isC ? "-std=gnu17" : "-std=gnu++20"};
    arguments << "-fno-discard-value-names" << "-fdebug-compilation-dir=." << "-fno-crash-diagnostics"
              << (options.describesVariables ? "-g" : "-gline-tables-only");
    constexpr int firstWithKeyInstructions = 21;
    if (clang.version >= firstWithKeyInstructions)
        arguments << "-gno-key-instructions";
    if (!hasFlag("-O.*"))
        arguments << unoptimised(options);
    if (!hasFlag("-W.*|-pedantic.*"))
        arguments << "-w";
    if (!options.triple.empty())
        arguments << "--target=" + QString::fromStdString(options.triple);
    for (const std::string& folder : options.includeFolders)
        arguments << "-I" + QDir::current().absoluteFilePath(QString::fromStdString(folder));
    for (const std::string& definition : options.definitions)
        arguments << "-D" + QString::fromStdString(definition);
    // The input comes first, so that an unfinished flag such as `-o` or `-MF` cannot take it for a file to write.
    return arguments + inputFor(path) + flags;
}

} // namespace irloom
