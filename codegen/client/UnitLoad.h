#pragma once

#include "codegen/client/Compilation.h"

#include <QSet>

#include <deque>
#include <memory>

namespace irloom {

/// A file to link, and what asks for it.
struct UnitRequest {
    /// Empty for a directive that names no file.
    std::string path;
    /// The file and the place of the directive. No file for one that the user named.
    std::string holder;
    Location directive;
};

/// The `link` directives of a file's text or bitcode.
std::vector<UnitRequest> linksIn(const std::string& path, const std::string& source);
/// The path of what the file at `holder` links as `name`.
std::string linkedPath(const std::string& holder, const std::string& name);

struct LoadedUnits {
    struct Failure {
        /// The file that the problem's place is in.
        std::string file;
        Diagnostic problem;
    };

    std::vector<Unit> units;
    std::optional<Failure> failure;
};

/// Reads files and all that they link in turn, each once, and compiles those that are C or C++. It reads no native
/// code. Destroying it cancels all that.
class UnitLoad : public QObject {
    Q_OBJECT

public:
    /// Returns at once. `first` is the path of the program's first unit, which is not read.
    UnitLoad(const std::string& first, const std::vector<UnitRequest>& requests, ClangOptions options);

    /// For the command line: the window never waits.
    static LoadedUnits await(const std::string& first, const std::vector<UnitRequest>& requests,
                             const ClangOptions& options);

Q_SIGNALS:
    /// The result depends on this file, which may not exist.
    void dependsOn(const QString& path);
    void finished(const irloom::LoadedUnits& loaded);

private:
    void goOn();
    void load(const UnitRequest& request);
    void add(const std::string& path, std::string source);
    void failAt(const UnitRequest& request, const std::string& cause);

    ClangOptions m_options;
    std::deque<UnitRequest> m_requests;
    QSet<QString> m_seen;
    LoadedUnits m_loaded;
    std::unique_ptr<Compilation> m_compilation;
    QTimer m_next;
};

} // namespace irloom
