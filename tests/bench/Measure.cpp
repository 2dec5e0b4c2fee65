#include "tests/bench/Measure.h"

#include <llvm/Support/Program.h>

#include <QFile>

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace irloom {

double secondsOf(const std::function<void()>& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

Cost costOf(const QString& program, const QStringList& arguments) {
    std::vector<std::string> words{program.toStdString()};
    for (const QString& argument : arguments)
        words.push_back(argument.toStdString());
    const std::vector<llvm::StringRef> views(words.begin(), words.end());
    std::optional<llvm::sys::ProcessStatistics> statistics;
    int status = 0;
    const double seconds = secondsOf([&] {
        status = llvm::sys::ExecuteAndWait(views.front(), views, std::nullopt, {std::nullopt, "", ""}, 0, 0, nullptr,
                                           nullptr, &statistics);
    });
    if (status != 0 || !statistics)
        throw std::runtime_error(words.front() + " failed");
    return {seconds, static_cast<double>(statistics->PeakMemory) / 1024};
}

double megabytes(const QByteArray& field) {
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    const QByteArray text = status.readAll();
    return text.mid(text.indexOf(field) + field.size() + 1).trimmed().split(' ').front().toDouble() / 1024;
}

void forgetPeakMemory() {
    malloc_trim(0);
    QFile control("/proc/self/clear_refs");
    control.open(QIODevice::WriteOnly);
    control.write("5");
}

} // namespace irloom
