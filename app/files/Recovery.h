#pragma once

#include "app/files/Opener.h"

#include <QDir>
#include <QLockFile>

namespace irloom {

/// Keeps a copy of each document with unsaved changes, and offers the copies that a dead editor left behind.
/// A copy is locked while its editor lives, so that a second editor leaves it alone.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Workspace& workspace, Opener& opener, const QString& folder);

    void offerOrphans();

private:
    struct Copy {
        QString path;
        std::unique_ptr<QLockFile> lock;
        std::optional<std::uint64_t> revision;
    };

    /// None if a living editor has it.
    static std::optional<Copy> claim(const QString& path);
    void follow(DocumentTab& tab);
    void update(DocumentTab& tab);
    void write(DocumentTab& tab);
    void discard(const DocumentTab& tab);
    void restore(const std::shared_ptr<Copy>& orphan);

    Workspace& m_workspace;
    Opener& m_opener;
    QDir m_folder;
    std::map<const DocumentTab*, Copy> m_copies;
    QTimer m_delay;
    bool m_hasComplained = false;
};

} // namespace irloom
