#pragma once

#include "app/workspace/Workspace.h"

class QSettings;

namespace irloom {

/// Saves and closes documents, and exports their pictures. Nothing here waits: `then` is called once the user has seen
/// it through, and never if they cancel or it fails.
class Saver : public QObject {
    Q_OBJECT

public:
    using Continuation = std::function<void()>;

    Saver(Workspace& workspace, QSettings& settings);

    void save(DocumentTab& tab, const Continuation& then = {});
    void saveAs(DocumentTab& tab, const Continuation& then = {});
    /// These two are of what is on show.
    void exportPicture(DocumentTab& tab);
    void copyPicture(DocumentTab& tab);
    /// Asks first if there are unsaved changes.
    void close(DocumentTab& tab, const Continuation& then = {});
    void closeAll(const Continuation& then);

Q_SIGNALS:
    void succeeded(const QString& news);

private:
    void saveSource(DocumentTab& tab, bool isGuarded, const Continuation& then);
    /// `written` gets the text's fingerprint. The other two are for `askToOverwrite`.
    void write(DocumentTab& tab, const QString& path, const std::shared_ptr<const std::string>& text, bool isGuarded,
               const Continuation& overwrite, const Continuation& then,
               const std::function<void(std::size_t)>& written);
    /// `then` follows saving under another name.
    void askToOverwrite(DocumentTab& tab, const Continuation& overwrite, const Continuation& then);
    /// `isGuarded` asks first if the file holds a text that the document has never had.
    void saveTo(DocumentTab& tab, const QString& path, bool isGuarded, const Continuation& then);
    void closeNow(DocumentTab& tab, const Continuation& then);

    Workspace& m_workspace;
    QSettings& m_settings;
};

} // namespace irloom
