#include "app/features/Opener.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "model/listing/Demangle.h"
#include "views/widgets/Labels.h"

#include <QFileInfo>
#include <QLabel>
#include <QProgressDialog>

namespace irloom {

namespace {

constexpr int mostLinesOfReason = 24;

/// Whether a compiler has signed it, or the function that it opens on has debug info or a mangled name.
bool isCompilerOutput(const DocumentTab& tab) {
    if (tab.editor().snapshot().module().getNamedMetadata("llvm.ident"))
        return true;
    const llvm::Function* function = tab.editor().snapshot().find(tab.editor().selection().function());
    return function && (function->hasMetadata(llvm::LLVMContext::MD_dbg) || !demangledName(*function).isEmpty());
}

} // namespace

Opener::Opener(Workspace& workspace, WorkerPool& pool, QSettings& settings, const Theme& theme)
    : m_workspace(workspace), m_pool(pool), m_settings(settings), m_theme(theme) {
    connect(&workspace, &Workspace::added, this,
            [this](const DocumentTab& tab) { connect(&tab, &DocumentTab::fileRequested, this, &Opener::openAt); });
}

void Opener::create() {
    m_workspace.add(std::make_unique<DocumentTab>(Origin(), m_clang, m_theme, m_pool));
}

void Opener::askAndOpen() {
    const std::vector<FileEntry> recent = recentFiles(m_settings);
    askFilesToOpen(m_workspace.window(), recent.empty() ? QString() : QFileInfo(recent.front().path).path(),
                   [this](const QString& path) { open(path); });
}

DocumentTab* Opener::tabOf(const QString& path) const {
    const QFileInfo file(path);
    for (const auto& tab : m_workspace.tabs()) {
        if (file.exists() && QFileInfo(tab->origin().source) == file)
            return tab.get();
    }
    return nullptr;
}

void Opener::openAt(const QString& path, unsigned line) {
    openThen(path, std::nullopt, [line](DocumentTab& tab) {
        if (line > 0)
            tab.showLine(line);
    });
}

void Opener::openGraded(const QString& path, const Linking& linking, const std::function<void(DocumentTab&)>& then) {
    openThen(path, linking, [linking, then](DocumentTab& tab) {
        // It may have been open before.
        tab.links().impose(linking);
        then(tab);
    });
}

void Opener::openThen(const QString& path, const std::optional<Linking>& imposed,
                      const std::function<void(DocumentTab&)>& then) {
    const auto show = [this, then](DocumentTab& tab) {
        m_workspace.setCurrent(tab);
        then(tab);
    };
    const QString source = path == "-" ? path : QFileInfo(path).absoluteFilePath();
    if (DocumentTab* tab = tabOf(source))
        return show(*tab);
    if (findChild<FileLoad*>(source))
        return;
    connect(&startLoad(source), &FileLoad::loaded, this, [this, source, imposed, show](LoadedFile& loaded) {
        // Meanwhile it may have been restored, or opened under another name.
        if (DocumentTab* tab = tabOf(source))
            return show(*tab);
        const bool isUsersFile = !isExample(source) && source != "-";
        const bool isSavedInPlace = isUsersFile && !loaded.tried.wasBitcode && !loaded.sourceCode;
        DocumentTab& tab =
            addTab({isSavedInPlace ? source : QString(), source == "-" ? QString() : source}, loaded, imposed);
        // From the recent files it would open with its own links.
        if (isUsersFile && !imposed)
            noteRecentFile(m_settings, source);
        if (isUsersFile)
            tab.watcher().watch(source, loaded.fingerprint);
        if (loaded.sourceCode || isCompilerOutput(tab))
            Q_EMIT openedCompiledFile();
        show(tab);
    });
}

void Opener::openUnsaved(const Origin& origin, std::optional<std::size_t> base, std::string text,
                         const std::function<void(DocumentTab&)>& then) {
    connect(&startLoad(origin.source, std::move(text)), &FileLoad::loaded, this,
            [this, origin, base, then](LoadedFile& loaded) {
                const DocumentTab* twin = tabOf(origin.source);
                DocumentTab& tab = addTab(origin, loaded);
                if (twin && !twin->hasEdits())
                    m_workspace.remove(*twin);
                if (!origin.source.isEmpty() && !isExample(origin.source))
                    tab.watcher().watch(origin.source, base);
                then(tab);
            });
}

/// The load shows its progress if it takes a while, tells of its failure, and deletes itself.
FileLoad& Opener::startLoad(const QString& path, std::optional<std::string> bytes) {
    auto* load = new FileLoad(path, m_clang, m_pool, std::move(bytes));
    load->setParent(this);
    load->setObjectName(path);
    auto* progress = new QProgressDialog(m_workspace.window());
    progress->setWindowTitle("irloom");
    progress->setLabel(plainLabel(tr("Opening %1…").arg(QFileInfo(path).fileName())));
    progress->setRange(0, 0);
    progress->setMinimumDuration(500);
    progress->setValue(0);
    const auto end = [load, progress] {
        load->setObjectName({});
        load->deleteLater();
        progress->reset();
        progress->deleteLater();
    };
    connect(progress, &QProgressDialog::canceled, load, [load, end] {
        load->disconnect();
        end();
    });
    // Escape only rejects a dialog that is not the active window.
    connect(progress, &QDialog::rejected, progress, &QProgressDialog::canceled);
    connect(load, &FileLoad::listed, this, [this, path, load](const FunctionListing& listing) {
        Q_EMIT listedFirstGraph(QFileInfo(path).fileName(), listing, *load);
    });
    connect(load, &FileLoad::loaded, this, end);
    connect(load, &FileLoad::failed, this, [this, path, end](const QString& reason) {
        end();
        openMessage(m_workspace.window(), QMessageBox::Warning, tr("%1 cannot be opened.").arg(path),
                    reason.section('\n', 0, mostLinesOfReason));
    });
    return *load;
}

DocumentTab& Opener::addTab(const Origin& origin, LoadedFile& file, const std::optional<Linking>& imposed) {
    auto tab = std::make_unique<DocumentTab>(origin, m_clang, m_theme, m_pool);
    if (imposed)
        tab->links().impose(*imposed);
    tab->take(file);
    return m_workspace.add(std::move(tab));
}

} // namespace irloom
