#include "app/files/ModuleExporter.h"

#include "app/files/Notices.h"
#include "app/files/Writing.h"
#include "codegen/files/ExportJob.h"
#include "codegen/worker/WorkerPool.h"

namespace irloom {

namespace {

const Diagnostic* firstObstacle(const std::vector<Diagnostic>& problems) {
    const auto found = llvm::find_if(
        problems, [](const Diagnostic& each) { return each.severity == Severity::Error || isUnfinished(each); });
    return found == problems.end() ? nullptr : &*found;
}

} // namespace

ModuleExporter::ModuleExporter(Workspace& workspace, WorkerPool& pool) : m_workspace(workspace), m_pool(pool) {}

void ModuleExporter::exportModule(DocumentTab& tab) {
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

void ModuleExporter::exportTo(const DocumentTab& tab, const QString& path) {
    const std::optional<ModuleFormat> format = moduleFormatOf(path.toStdString());
    if (!format)
        return refuseExport(tr("The name must end in .ll or .bc, to say what to write."));
    const auto handle = m_exports.emplace(m_exports.end());
    const auto deliver = [this, path, handle](Answer<ExportJob> answer) {
        const Exported* exported = answer.reply();
        if (!exported || !exported->bytes)
            refuseExport(QString::fromStdString(exported ? firstObstacle(exported->problems)->message
                                                         : answer.failure()->describe()));
        else if (writeOrTell(m_workspace.window(), path, *exported->bytes))
            Q_EMIT succeeded(tr("Exported %1").arg(path));
        QMetaObject::invokeMethod(this, [this, handle] { m_exports.erase(handle); }, Qt::QueuedConnection);
    };
    const std::string& text = tab.document().text();
    *handle = m_pool.start(ExportJob{text, *format}, {.limits = limitsForReading(text.size())}, {.answered = deliver});
}

void ModuleExporter::refuseExport(const QString& reason) {
    openMessage(m_workspace.window(), QMessageBox::Information, tr("The module cannot be exported."), reason);
}

} // namespace irloom
