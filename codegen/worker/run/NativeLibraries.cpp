#include "codegen/worker/run/NativeLibraries.h"

#include "model/core/Platform.h"
#include "model/core/Refusal.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/ELFObjectFile.h>

#include <QDir>

namespace irloom {

namespace {

bool isStandardLibrary(llvm::StringRef name) {
    return llvm::is_contained({"c", "m", "pthread", "dl", "rt", "util", "stdc++", "gcc", "gcc_s", "atomic"}, name);
}

bool isSharedObject(const QString& path) {
    llvm::file_magic magic;
    return !llvm::identify_magic(path.toStdString(), magic) && magic == llvm::file_magic::elf_shared_object;
}

/// The plain name may be absent, or a script for the linker. Then a name with a version will do, or one with a hash as
/// Rust's have, if there is no doubt which.
QStringList candidatesIn(const QDir& folder, const QString& name) {
    for (const char* ending : {".so", ".so.*", "-????????????????.so"}) {
        QStringList paths;
        for (const QFileInfo& file : folder.entryInfoList({"lib" + name + ending}, QDir::Files | QDir::CaseSensitive)) {
            if (isSharedObject(file.filePath()) && !paths.contains(file.canonicalFilePath()))
                paths << file.canonicalFilePath();
        }
        if (!paths.empty())
            return paths;
    }
    return {};
}

llvm::Expected<std::string> pathOfLibrary(const std::string& name, std::vector<std::string> folders) {
    if (llvm::StringRef(name).contains('/'))
        return name;
    const std::string multiarch = hostTriple().getArchName().str() + "-linux-gnu";
    llvm::append_values(folders, "/usr/local/lib", "/usr/lib/" + multiarch, "/usr/lib64", "/usr/lib");
    for (const std::string& each : folders) {
        const QDir folder(QString::fromStdString(each));
        const QStringList paths = candidatesIn(folder, QString::fromStdString(name));
        if (paths.size() == 1)
            return paths.front().toStdString();
        if (!paths.empty())
            return refuse("-l {0} could mean any of {1}. Give -l the path of one.", name,
                          paths.join(", ").toStdString());
        if (folder.exists(QString::fromStdString("lib" + name + ".a")))
            return refuse("{0} has only the static library lib{1}.a, and a run needs a shared one.", each, name);
    }
    return refuse("There is no library lib{0}.so. Name its folder with -L.", name);
}

} // namespace

llvm::Expected<NativeLibrary> NativeLibrary::read(const std::string& path) {
    auto file = llvm::object::ObjectFile::createObjectFile(path);
    if (!file)
        return refuse("Cannot read the library {0}: {1}.", path, llvm::toString(file.takeError()));
    const auto* object = llvm::dyn_cast<llvm::object::ELFObjectFileBase>(file->getBinary());
    if (!object || object->getEType() != llvm::ELF::ET_DYN)
        return refuse("{0} is not a shared library.", path);
    NativeLibrary library{path};
    for (const llvm::object::ELFSymbolRef symbol : object->getDynamicSymbolIterators()) {
        const auto flags = llvm::expectedToOptional(symbol.getFlags());
        const auto name = llvm::expectedToOptional(symbol.getName());
        if (flags && name && (*flags & llvm::object::SymbolRef::SF_Undefined) == 0)
            library.symbols.insert(*name);
    }
    return library;
}

llvm::Expected<std::vector<NativeLibrary>> findLibraries(const Linking& linking) {
    std::vector<NativeLibrary> libraries;
    for (const std::string& name : linking.libraries) {
        if (isStandardLibrary(name))
            continue;
        auto path = pathOfLibrary(name, linking.libraryFolders);
        IRLOOM_TRY(path);
        IRLOOM_TRY(NativeLibrary::read(*path).moveInto(libraries.emplace_back()));
    }
    return libraries;
}

} // namespace irloom
