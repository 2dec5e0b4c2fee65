#pragma once

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <gmock/gmock.h>

namespace irloom {

struct Finished {
    int status = -1;
    std::string out;
    std::string err;

    QJsonObject json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object(); }
};

/// Starts the real program, with no display, in a folder of its own.
class CliFixture : public testing::Test {
protected:
    void start(QProcess& process, const QString& program, const QStringList& arguments) const {
        process.setWorkingDirectory(m_folder.path());
        process.setEnvironment({"LANG=C.UTF-8"});
        process.start(program, arguments);
    }

    Finished execute(const QString& program, const QStringList& arguments, const QByteArray& input = {}) const {
        QProcess process;
        start(process, program, arguments);
        process.write(input);
        process.closeWriteChannel();
        EXPECT_TRUE(process.waitForFinished(60'000));
        EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    Finished irloom(const QStringList& arguments, const QByteArray& input = {}) const {
        return execute(IRLOOM_PROGRAM, arguments, input);
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }

    void write(const QString& name, const QByteArray& bytes) const {
        QFile file(path(name));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

    std::string read(const QString& name) const {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "(absent)";
    }

private:
    QTemporaryDir m_folder;
};

} // namespace irloom
