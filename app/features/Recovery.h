#pragma once

#include "app/features/Opener.h"

#include <QDir>
#include <QLockFile>

namespace irloom {

/// Keeps a copy of each document with unsaved changes, and offers the copies that a dead editor left behind.
/// A copy is locked while its editor lives, so that a second editor leaves it alone.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// Copies in `formerFolder` are offered too, and move to `folder` when they are restored.
    Recovery(Workspace& workspace, Opener& opener, const QString& folder, const QString& formerFolder);

    void offerOrphans();

private:
    struct Copy {
        QString path;
        std::shared_ptr<QLockFile> lock;
        std::optional<std::uint64_t> revision;
        /// A restored copy in the former folder, which goes once this one is written.
        std::shared_ptr<Copy> forerunner;
    };

    /// None if a living editor has it.
    static std::optional<Copy> claim(const QString& path);
    void follow(DocumentTab& tab);
    void update(DocumentTab& tab);
    void write(DocumentTab& tab);
    void noteWritten(const QString& path, const Refusal& failure);
    void discard(const DocumentTab& tab);
    void remove(const Copy& copy);
    void restore(const std::shared_ptr<Copy>& orphan);

    Workspace& m_workspace;
    Opener& m_opener;
    QDir m_folder;
    QDir m_formerFolder;
    std::map<const DocumentTab*, Copy> m_copies;
    QTimer m_delay;
    bool m_hasComplained = false;
    DiskQueue m_disk;
};

} // namespace irloom
