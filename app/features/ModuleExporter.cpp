#include "app/features/ModuleExporter.h"

#include "app/files/Notices.h"
#include "app/files/Writing.h"
#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/ExportJob.h"
#include "views/code/AssemblyPane.h"

#include <llvm/ADT/StringExtras.h>

#include <QFileInfo>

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
        m_workspace.docks().show(Dock::Problems);
        return refuseExport(
            QString::fromStdString(obstacle->message) + "\n\n" +
            tr("Export is for finished modules that other tools can use. Save keeps any module as it is."));
    }
    const std::string& target = tab.assembly().options().target;
    const QString forTarget = target.empty() ? QString() : tr(" for %1").arg(QString::fromStdString(target));
    askFileToWrite(m_workspace.window(), tr("Export"), suggestedPath(tab, "-export"),
                   {tr("LLVM IR (*.ll)"), tr("LLVM bitcode (*.bc)"), tr("Assembly%1 (*.s)").arg(forTarget),
                    tr("Object file%1 (*.o)").arg(forTarget), tr("IRBuilder program (*.cpp)")},
                   [this, &tab](const QString& path) { exportTo(tab, path); });
}

void ModuleExporter::exportTo(const DocumentTab& tab, const QString& path) {
    const std::optional<ModuleFormat> format = moduleFormatOf(path.toStdString());
    if (!format)
        return refuseExport(tr("The name must end in .ll, .bc, .s, .o or .cpp, to say what to write."));
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(tab.origin().source) &&
        *format != ModuleFormat::Bitcode)
        return refuseExport(tr("It would replace the file that is open, and hold less. Choose another name, or Save."));
    const auto handle = m_exports.emplace(m_exports.end());
    const auto answered = [this, path, handle, format](Answer<ExportJob> answer) {
        if (const Exported* exported = answer.reply())
            deliver(*exported, path);
        else
            refuseExport(QString::fromStdString(describeFailure(*format, *answer.failure())));
        QMetaObject::invokeMethod(this, [this, handle] { m_exports.erase(handle); }, Qt::QueuedConnection);
    };
    const ExportJob job{tab.document().text(), *format, tab.assembly().options()};
    *handle = m_pool.start(job, {.limits = limitsFor(job)}, {.answered = answered});
}

void ModuleExporter::deliver(const Exported& exported, const QString& path) {
    if (!exported.bytes)
        return refuseExport(
            QString::fromStdString(exported.refusal ? *exported.refusal : firstObstacle(exported.problems)->message));
    if (!writeOrTell(m_workspace.window(), path, *exported.bytes))
        return;
    const QString notes = QString::fromStdString(llvm::join(exported.notes, " "));
    Q_EMIT succeeded(notes.isEmpty() ? tr("Exported %1").arg(path) : tr("Exported %1. %2").arg(path, notes));
}

void ModuleExporter::refuseExport(const QString& reason) {
    openMessage(m_workspace.window(), QMessageBox::Information, tr("The module cannot be exported."), reason);
}

} // namespace irloom
