#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace irloom {

double secondsOf(const std::function<void()>& action);
/// `share` is from 0 to 1.
double percentile(std::vector<double> values, double share);

struct Cost {
    double seconds = 0;
    double peakMegabytes = 0;
};

/// Of a program that must succeed; otherwise it throws.
Cost costOf(const QString& program, const QStringList& arguments);

/// A figure of this process, such as `VmRSS` or its peak, `VmHWM`.
double megabytes(const QByteArray& field);
void forgetPeakMemory();

} // namespace irloom
