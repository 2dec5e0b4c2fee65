#include "app/features/Saver.h"

#include "app/files/KnownFiles.h"
#include "app/files/Notices.h"
#include "app/files/Writing.h"
#include "views/pictures/Picture.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

namespace irloom {

namespace {

struct SaveOutcome {
    bool holdsOtherText = false;
    Refusal failure;
    std::size_t fingerprint = 0;
};

} // namespace

Saver::Saver(Workspace& workspace, QSettings& settings) : m_workspace(workspace), m_settings(settings) {}

void Saver::save(DocumentTab& tab, const Continuation& then) {
    if (tab.source().hasEdits() || (!then && tab.sourcePane().isBeingEdited()))
        tab.disk().whenIdle([this, &tab, then] { saveSource(tab, true, then); });
    else if (tab.origin().path.isEmpty())
        saveAs(tab, then);
    else
        tab.disk().whenIdle([this, &tab, then] { saveTo(tab, tab.origin().path, true, then); });
}

/// Changes to the graph are saved after it, under another name.
void Saver::saveSource(DocumentTab& tab, bool isGuarded, const Continuation& then) {
    if (!tab.source().isSet())
        return;
    const QString path = tab.origin().source;
    const auto text = std::make_shared<const std::string>(tab.source().bytes());
    write(
        tab, path, text, isGuarded, [this, &tab, then] { saveSource(tab, false, then); }, then,
        [this, &tab, path, text, then](std::size_t fingerprint) {
            tab.watcher().watch(path, fingerprint);
            Q_EMIT tab.noticeWithdrawn();
            tab.document().setFileGone(false);
            tab.source().markSaved(*text);
            if (tab.document().hasEdits())
                saveAs(tab, then);
            else if (then)
                then();
        });
}

void Saver::askToOverwrite(DocumentTab& tab, const Continuation& overwrite, const Continuation& then) {
    QMessageBox& question = openMessage(m_workspace.window(), QMessageBox::Warning,
                                        tr("%1 has changed on the disk. Overwrite it?").arg(tab.title()),
                                        tr("What another program wrote there will be lost."),
                                        QMessageBox::Yes | QMessageBox::Save | QMessageBox::Cancel);
    question.button(QMessageBox::Yes)->setText(tr("Overwrite"));
    question.button(QMessageBox::Save)->setText(tr("Save As…"));
    question.button(QMessageBox::Save)->setHidden(tab.source().isSet());
    question.setDefaultButton(QMessageBox::Cancel);
    connect(&question, &QMessageBox::finished, &tab, [this, &tab, overwrite, then](int answer) {
        if (answer == QMessageBox::Yes)
            overwrite();
        else if (answer == QMessageBox::Save)
            saveAs(tab, then);
    });
}

void Saver::saveAs(DocumentTab& tab, const Continuation& then) {
    askFileToWrite(m_workspace.window(), tr("Save"), suggestedPath(tab, ".ll"), {tr("LLVM IR (*.ll)")},
                   [this, &tab, then](const QString& path) { saveTo(tab, path, false, then); });
}

void Saver::saveTo(DocumentTab& tab, const QString& path, bool isGuarded, const Continuation& then) {
    write(
        tab, path, tab.copyOfText(), isGuarded, [this, &tab, path, then] { saveTo(tab, path, false, then); }, then,
        [this, &tab, path, then, revision = tab.document().revision()](std::size_t fingerprint) {
            tab.markSavedAs(path, fingerprint, revision);
            noteRecentFile(m_settings, path);
            if (then)
                then();
        });
}

void Saver::write(DocumentTab& tab, const QString& path, const std::shared_ptr<const std::string>& text, bool isGuarded,
                  const Continuation& overwrite, const Continuation& then,
                  const std::function<void(std::size_t)>& written) {
    const auto work = [path, isGuarded, text, base = tab.watcher().base()] {
        const std::size_t fingerprint = fingerprintOf(*text);
        if (const auto found = isGuarded ? fingerprintOfFile(path) : std::nullopt;
            found && found != base && found != fingerprint)
            return SaveOutcome{.holdsOtherText = true};
        return SaveOutcome{.failure = tryWriting(path, *text), .fingerprint = fingerprint};
    };
    tab.disk().run(text->size(), work, [this, &tab, path, overwrite, then, written](const SaveOutcome& outcome) {
        if (outcome.holdsOtherText)
            return askToOverwrite(tab, overwrite, then);
        if (outcome.failure)
            return tellNotWritten(m_workspace.window(), path, *outcome.failure);
        Q_EMIT succeeded(tr("Saved %1").arg(path));
        written(outcome.fingerprint);
    });
}

void Saver::exportPicture(DocumentTab& tab) {
    const QStringList filters{tr("SVG image (*.svg)"), tr("PNG image (*.png)"), tr("PDF (*.pdf)"),
                              tr("Graphviz (*.dot)"), tr("Boxes and routes (*.json)")};
    askFileToWrite(
        m_workspace.window(), tr("Export Picture"), suggestedPath(tab, ""), filters, [this, &tab](const QString& path) {
            const std::optional<PictureFormat> format = pictureFormatOf(path);
            if (!format)
                openMessage(m_workspace.window(), QMessageBox::Information, tr("The picture cannot be exported."),
                            tr("The name must end in .svg, .png, .pdf, .dot or .json, to say what to write."));
            else if (writeOrTell(m_workspace.window(), path, tab.picture(*format).bytes(*format).toStdString()))
                Q_EMIT succeeded(tr("Exported %1").arg(path));
        });
}

void Saver::copyPicture(DocumentTab& tab) {
    QGuiApplication::clipboard()->setImage(tab.picture(PictureFormat::Png).image());
    Q_EMIT succeeded(tr("A picture of the graph is on the clipboard"));
}

void Saver::close(DocumentTab& tab, const Continuation& then) {
    tab.disk().whenIdle([this, &tab, then] { closeNow(tab, then); });
}

void Saver::closeNow(DocumentTab& tab, const Continuation& then) {
    const auto discard = [this, &tab, then] {
        m_workspace.remove(tab);
        if (then)
            then();
    };
    if (!tab.isModified())
        return discard();
    m_workspace.setCurrent(tab);
    QMessageBox& question =
        openMessage(m_workspace.window(), QMessageBox::Question, tr("Save the changes to %1?").arg(tab.title()),
                    tr("They will be lost otherwise."), QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Save);
    connect(&question, &QMessageBox::finished, &tab, [this, &tab, then, discard](int answer) {
        if (answer == QMessageBox::Save)
            save(tab, [this, &tab, then] { close(tab, then); });
        else if (answer == QMessageBox::Discard)
            discard();
    });
}

void Saver::closeAll(const Continuation& then) {
    // The modified ones first, so that cancelling leaves the others open.
    const auto& tabs = m_workspace.tabs();
    const auto modified = llvm::find_if(tabs, [](const auto& tab) { return tab->isModified(); });
    if (modified == tabs.end())
        then();
    else
        close(**modified, [this, then] { closeAll(then); });
}

} // namespace irloom
