#include "app/files/Saver.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "codegen/files/ExportJob.h"
#include "codegen/worker/WorkerPool.h"
#include "model/listing/Lister.h"
#include "model/text/TextFile.h"
#include "views/pictures/Picture.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace irloom {

namespace {

QString suggestedPath(const DocumentTab& tab, const QString& ending) {
    const QFileInfo source(tab.origin().source);
    const bool hasFolder = !tab.origin().source.isEmpty() && !isExample(tab.origin().source);
    return (hasFolder ? source.dir() : QDir::current()).filePath(QFileInfo(tab.title()).completeBaseName() + ending);
}

Picture pictureOf(const DocumentTab& tab) {
    Editor& editor = tab.editor();
    return {listFunction(editor.snapshot(), editor.selection().function(), tab.canvas().detail()), editor.theme()};
}

const Diagnostic* firstObstacle(const std::vector<Diagnostic>& problems) {
    const auto found = llvm::find_if(
        problems, [](const Diagnostic& each) { return each.severity == Severity::Error || isUnfinished(each); });
    return found == problems.end() ? nullptr : &*found;
}

} // namespace

Saver::Saver(Workspace& workspace, WorkerPool& pool, QSettings& settings)
    : m_workspace(workspace), m_pool(pool), m_settings(settings) {}

void Saver::save(DocumentTab& tab, const Continuation& then) {
    if (tab.origin().path.isEmpty())
        saveAs(tab, then);
    else
        saveTo(tab, QString(tab.origin().path), then);
}

void Saver::saveAs(DocumentTab& tab, const Continuation& then) {
    askFileToWrite(m_workspace.window(), tr("Save"), suggestedPath(tab, ".ll"), {tr("LLVM IR (*.ll)")},
                   [this, &tab, then](const QString& path) { saveTo(tab, path, then); });
}

void Saver::saveTo(DocumentTab& tab, const QString& path, const Continuation& then) {
    if (!write(path, tab.document().text()))
        return;
    tab.markSavedAs(path);
    noteRecentFile(m_settings, path);
    Q_EMIT succeeded(tr("Saved %1").arg(path));
    if (then)
        then();
}

void Saver::exportModule(DocumentTab& tab) {
    if (const Diagnostic* obstacle = firstObstacle(tab.document().problems())) {
        m_workspace.showDock(Workspace::Dock::Problems);
        return refuseExport(
            QString::fromStdString(obstacle->message) + "\n\n" +
            tr("Export is for finished modules that other tools can use. Save keeps any module as it is."));
    }
    askFileToWrite(m_workspace.window(), tr("Export"), suggestedPath(tab, "-export"),
                   {tr("LLVM IR (*.ll)"), tr("LLVM bitcode (*.bc)")},
                   [this, &tab](const QString& path) { exportTo(tab, path); });
}

void Saver::exportTo(const DocumentTab& tab, const QString& path) {
    const std::optional<ModuleFormat> format = moduleFormatOf(path.toStdString());
    if (!format)
        return refuseExport(tr("The name must end in .ll or .bc, to say what to write."));
    const auto handle = m_exports.emplace(m_exports.end());
    const auto deliver = [this, path, handle](Answer<ExportJob> answer) {
        const Exported* exported = answer.reply();
        if (!exported || !exported->bytes)
            refuseExport(QString::fromStdString(exported ? firstObstacle(exported->problems)->message
                                                         : answer.failure()->describe()));
        else if (write(path, *exported->bytes))
            Q_EMIT succeeded(tr("Exported %1").arg(path));
        QMetaObject::invokeMethod(this, [this, handle] { m_exports.erase(handle); }, Qt::QueuedConnection);
    };
    const std::string& text = tab.document().text();
    *handle = m_pool.start(ExportJob{text, *format}, {.limits = limitsForReading(text.size())}, {.answered = deliver});
}

void Saver::exportPicture(DocumentTab& tab) {
    const QStringList filters{tr("SVG image (*.svg)"), tr("PNG image (*.png)"), tr("PDF (*.pdf)"),
                              tr("Graphviz (*.dot)"), tr("Boxes and routes (*.json)")};
    askFileToWrite(
        m_workspace.window(), tr("Export Picture"), suggestedPath(tab, ""), filters, [this, &tab](const QString& path) {
            const std::optional<PictureFormat> format = pictureFormatOf(path);
            if (!format)
                refuseExport(tr("The name must end in .svg, .png, .pdf, .dot or .json, to say what to write."));
            else if (write(path, pictureOf(tab).bytes(*format).toStdString()))
                Q_EMIT succeeded(tr("Exported %1").arg(path));
        });
}

void Saver::copyPicture(DocumentTab& tab) {
    QGuiApplication::clipboard()->setImage(pictureOf(tab).image());
    Q_EMIT succeeded(tr("A picture of the graph is on the clipboard"));
}

void Saver::close(DocumentTab& tab, const Continuation& then) {
    const auto discard = [this, &tab, then] {
        m_workspace.remove(tab);
        if (then)
            then();
    };
    if (!tab.document().isModified())
        return discard();
    m_workspace.setCurrent(tab);
    QMessageBox& question =
        openMessage(m_workspace.window(), QMessageBox::Question, tr("Save the changes to %1?").arg(tab.title()),
                    tr("They will be lost otherwise."), QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Save);
    connect(&question, &QMessageBox::finished, this, [this, &tab, discard](int answer) {
        if (answer == QMessageBox::Save)
            save(tab, discard);
        else if (answer == QMessageBox::Discard)
            discard();
    });
}

void Saver::closeAll(const Continuation& then) {
    // The modified ones first, so that cancelling leaves the others open.
    const auto& tabs = m_workspace.tabs();
    const auto modified = llvm::find_if(tabs, [](const auto& tab) { return tab->document().isModified(); });
    if (modified == tabs.end())
        then();
    else
        close(**modified, [this, then] { closeAll(then); });
}

bool Saver::write(const QString& path, llvm::StringRef bytes) {
    const Refusal failure = refusalOf(writeFile(path, bytes));
    if (failure)
        openMessage(m_workspace.window(), QMessageBox::Warning, tr("%1 cannot be written.").arg(path),
                    tr("%1. The file is as it was, and your work is still here.").arg(*failure));
    return !failure;
}

void Saver::refuseExport(const QString& reason) {
    openMessage(m_workspace.window(), QMessageBox::Information, tr("The module cannot be exported."), reason);
}

} // namespace irloom
