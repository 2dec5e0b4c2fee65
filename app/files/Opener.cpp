#include "app/files/Opener.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "model/text/TextFile.h"
#include "views/widgets/Labels.h"

#include <QFileInfo>
#include <QLabel>
#include <QProgressDialog>

namespace irloom {

Opener::Opener(Workspace& workspace, WorkerPool& pool, QSettings& settings, Theme theme)
    : m_workspace(workspace), m_pool(pool), m_settings(settings), m_theme(std::move(theme)), m_reader(pool) {}

Opener::~Opener() = default;

void Opener::create() {
    m_workspace.add(std::make_unique<DocumentTab>(std::make_unique<Editor>(m_theme), Origin(), m_pool));
}

void Opener::askAndOpen() {
    const std::vector<FileEntry> recent = recentFiles(m_settings);
    askFilesToOpen(m_workspace.window(), recent.empty() ? QString() : QFileInfo(recent.front().path).path(),
                   [this](const QString& path) { open(path); });
}

void Opener::open(const QString& path) {
    const QFileInfo file(path);
    const QString source = path == "-" ? path : file.absoluteFilePath();
    for (const auto& tab : m_workspace.tabs()) {
        if (file.exists() && QFileInfo(tab->origin().source) == file)
            return m_workspace.setCurrent(*tab);
    }
    if (llvm::is_contained(llvm::map_range(m_pending, std::mem_fn(&Pending::path)), source))
        return;
    // Reading a pipe or a device could keep the window waiting for ever.
    if (file.exists() && !file.isFile())
        return fail(source, "It is not a regular file");
    auto bytes = readFile(source);
    if (bytes)
        startTrial(source, std::move(*bytes));
    else
        fail(source, llvm::toString(bytes.takeError()));
}

void Opener::startTrial(const QString& path, std::string bytes) {
    auto* progress = new QProgressDialog(m_workspace.window());
    progress->setWindowTitle("irloom");
    progress->setLabel(plainLabel(tr("Opening %1…").arg(QFileInfo(path).fileName())));
    progress->setRange(0, 0);
    progress->setMinimumDuration(500);
    progress->setValue(0);
    connect(progress, &QProgressDialog::canceled, this, [this, path] { endTrial(path); });
    const auto done = [this, path](TrialResult result) { finish(QString(path), std::move(result)); };
    m_pending.push_back({path, m_reader.tryReading(std::move(bytes), done), progress});
}

void Opener::endTrial(const QString& path) {
    const auto pending = std::ranges::find(m_pending, path, &Pending::path);
    if (pending == m_pending.end())
        return;
    pending->progress->reset();
    pending->progress->deleteLater();
    m_pending.erase(pending);
}

void Opener::finish(const QString& path, TrialResult result) {
    endTrial(path);
    const bool isText = !result.wasBitcode && result.text.find('\0') == std::string::npos;
    if (result.fatal && !isText)
        return fail(path, result.fatal->message);
    auto editor = std::make_unique<Editor>(m_theme);
    const bool wasBitcode = result.wasBitcode;
    editor->document().open(std::move(result));
    const bool isUsersFile = !isExample(path) && path != "-";
    if (isUsersFile)
        noteRecentFile(m_settings, path);
    const Origin origin{isUsersFile && !wasBitcode ? path : QString(), path == "-" ? QString() : path};
    m_workspace.add(std::make_unique<DocumentTab>(std::move(editor), origin, m_pool));
}

void Opener::fail(const QString& path, const std::string& reason) {
    openMessage(m_workspace.window(), QMessageBox::Warning, tr("%1 cannot be opened.").arg(path),
                QString::fromStdString(reason));
}

} // namespace irloom
