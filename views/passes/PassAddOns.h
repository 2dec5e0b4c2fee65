#pragma once

#include "codegen/client/PipelineRunner.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace irloom {

/// The plugins and options that the user has chosen for one document's pipelines. They are kept nowhere else, so that
/// no file can bring them.
class PassAddOns : public QObject {
    Q_OBJECT

public:
    explicit PassAddOns(WorkerPool& pool);

    const PassExtras& extras() const { return m_extras; }
    void load(const QString& path);
    void unloadAll();
    /// As typed: words between blanks, with double quotes around one that holds a blank.
    void setOptions(const QString& typed);

    /// Those found so far.
    const std::vector<PluginPass>& pluginPasses() const { return m_survey.pluginPasses; }
    /// Why the plugins do not load. Empty if they do.
    const std::string& complaint() const { return m_survey.message; }

Q_SIGNALS:
    /// The plugins, or what is known of them.
    void changed();
    /// A plugin's file is another, and has stopped changing.
    void rebuilt();

private:
    using Stamps = std::vector<std::pair<QDateTime, qint64>>;
    Stamps stamps() const;
    void watch();
    void lookAgain();
    void survey();

    PassExtras m_extras;
    PipelineRunner m_surveyor;
    PipelineResult m_survey;
    /// Made with the first plugin: the system has few to give.
    std::unique_ptr<QFileSystemWatcher> m_watcher;
    QTimer m_quiet;
    Stamps m_surveyed;
    Stamps m_lastSeen;
};

} // namespace irloom
