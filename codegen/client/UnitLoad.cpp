#include "codegen/client/UnitLoad.h"

#include "codegen/client/Awaited.h"
#include "model/core/Refusal.h"
#include "model/exercise/Exercise.h"
#include "model/text/Links.h"
#include "model/text/TextFile.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/Path.h>

#include <QFileInfo>

namespace irloom {

namespace {

bool isNativeCode(llvm::StringRef bytes) {
    using Magic = llvm::file_magic;
    return bytes.starts_with("\177ELF") ||
           llvm::is_contained({Magic::archive, Magic::macho_object, Magic::macho_dynamically_linked_shared_lib,
                               Magic::pecoff_executable},
                              llvm::identify_magic(bytes));
}

QString identityOf(const std::string& path) {
    return path == "-" ? "-" : QFileInfo(QString::fromStdString(path)).canonicalFilePath();
}

} // namespace

std::string linkedPath(const std::string& holder, const std::string& name) {
    if (name.empty() || llvm::sys::path::is_absolute(name))
        return name;
    llvm::SmallString<128> path(llvm::sys::path::parent_path(holder));
    llvm::sys::path::append(path, name);
    return path == "-" ? "./-" : path.str().str();
}

std::vector<UnitRequest> linksIn(const std::string& path, const std::string& source) {
    if (llvm::identify_magic(source) == llvm::file_magic::bitcode || isCompiledByClang(QString::fromStdString(path)) ||
        !llvm::StringRef(source).contains("link"))
        return {};
    const WrittenDirectives written(source);
    std::vector<UnitRequest> requests;
    for (const auto& [directive, location] : llvm::zip_equal(written.directives, written.locations)) {
        if (const std::optional<std::string> name = linkedFileIn(directive))
            requests.push_back({linkedPath(path, *name), path, location});
    }
    return requests;
}

UnitLoad::UnitLoad(const std::string& first, const std::vector<UnitRequest>& requests, ClangOptions options)
    : m_options(std::move(options)), m_requests(requests.begin(), requests.end()), m_seen{identityOf(first)} {
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &UnitLoad::goOn);
    m_next.start();
}

LoadedUnits UnitLoad::await(const std::string& first, const std::vector<UnitRequest>& requests,
                            const ClangOptions& options) {
    Awaited<LoadedUnits> loaded;
    const UnitLoad load(first, requests, options);
    connect(&load, &UnitLoad::finished, loaded.receiver());
    return loaded.wait();
}

void UnitLoad::goOn() {
    if (m_requests.empty() || m_loaded.failure)
        return Q_EMIT finished(m_loaded);
    const UnitRequest request = m_requests.front();
    m_requests.pop_front();
    load(request);
}

void UnitLoad::load(const UnitRequest& request) {
    const QString path = QString::fromStdString(request.path);
    if (path.isEmpty())
        return failAt(request, "Name one, as in link runtime.c");
    const QString identity = identityOf(request.path);
    if (!identity.isEmpty() && m_seen.contains(identity))
        return m_next.start();
    m_seen << identity;
    Q_EMIT dependsOn(path);
    // A file must not be able to keep irloom waiting for ever.
    if (!request.holder.empty() && isStream(path))
        return failAt(request, "It is a pipe or a device");
    llvm::Expected<std::string> bytes = readFile(path);
    if (!bytes)
        return failAt(request, llvm::toString(bytes.takeError()));
    if (isNativeCode(*bytes))
        return failAt(request,
                      "It is native code, and only IR, C and C++ are linked. A run takes a shared library with -l");
    if (!isCompiledByClang(path))
        return add(request.path, std::move(*bytes));

    m_compilation = std::make_unique<Compilation>(path, m_options);
    connect(m_compilation.get(), &Compilation::finished, this, [this, request](const Compiled& compiled) {
        for (const QString& header : compiled.headers)
            Q_EMIT dependsOn(header);
        if (compiled.ir)
            return add(request.path, *compiled.ir);
        m_loaded.failure = {request.path, compiled.failure};
        m_next.start();
    });
}

void UnitLoad::add(const std::string& path, std::string source) {
    llvm::append_range(m_requests, linksIn(path, source));
    m_loaded.units.push_back({path, std::move(source)});
    m_next.start();
}

void UnitLoad::failAt(const UnitRequest& request, const std::string& cause) {
    m_loaded.failure = {
        request.holder.empty() ? request.path : request.holder,
        {.code = Code::Unreadable,
         .message = sentence("Cannot link {0}: {1}.", request.path.empty() ? "a file" : request.path, cause),
         .location = request.directive}};
    m_next.start();
}

} // namespace irloom
