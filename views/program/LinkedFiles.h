#pragma once

#include "codegen/client/UnitLoad.h"
#include "views/editor/Editor.h"

#include <QDateTime>
#include <QFileSystemWatcher>

#include <map>

namespace irloom {

/// What a document is linked with to make a program. It follows the `link` directives and the files on the disk.
class LinkedFiles : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QString name;
        /// The directive that asks for it. None for a native library, or for what another file links.
        std::string directive;
        bool isLibrary = false;
    };

    explicit LinkedFiles(Editor& editor);

    /// The document's file, if it has one.
    void setPath(const QString& path);
    QString folder() const;
    /// The file that a unit's name stands for.
    QString pathOf(const std::string& name) const;
    const ClangOptions& clangOptions() const { return m_clang; }
    void setClangOptions(ClangOptions options);
    /// Whether the document or a linked file is C or C++.
    bool hasCompiledCode() const;

    /// The document's own source is being compiled, or cannot be.
    void setSourceState(bool isCompiling, Refusal obstacle);

    bool isReady() const { return !m_load && !m_isCompiling; }
    /// Calls `then` as soon as the text and the files are read, which may be at once. It replaces a call that waits.
    void whenReady(std::function<void()> then);
    /// These two hold once it is ready.
    const Linking& linking() const { return m_linking; }
    const Refusal& obstacle() const { return m_sourceObstacle ? m_sourceObstacle : m_obstacle; }
    /// For someone else's file: from now on it is linked with these, and no file that it names is read.
    void impose(Linking linking);
    bool isImposed() const { return m_isImposed; }

    std::vector<Entry> entries() const;

    /// Adds a directive, as an undo step. A shared library is instead used until the document is closed, since no file
    /// may ask for native code.
    void link(const QString& path);
    void unlink(const Entry& entry);

Q_SIGNALS:
    /// The program is another, though the document's code may be the same.
    void outdated();
    /// It has become ready, or its entries are others.
    void changed();
    void clangOptionsChanged();

private:
    /// Of a file: its size, and when it last changed.
    using Stamp = std::pair<qint64, QDateTime>;

    void followDirectives();
    void followDisk();
    void load();
    void watch(const QString& path);
    void take(LoadedUnits loaded);
    void announce();
    std::string nameOf(const std::string& path) const;

    Editor& m_editor;
    QString m_path;
    ClangOptions m_clang;
    std::vector<std::string> m_directives;
    Linking m_linking;
    Refusal m_obstacle;
    Refusal m_sourceObstacle;
    bool m_isCompiling = false;
    bool m_isImposed = false;
    std::unique_ptr<UnitLoad> m_load;
    std::function<void()> m_waiting;
    std::map<QString, Stamp> m_stamps;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
    /// A program may write a file in several steps.
    QTimer m_settle;
};

} // namespace irloom
