#include "views/theme/ApplicationStyle.h"

#include <QApplication>

#include <benchmark/benchmark.h>

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    const QApplication application(argc, argv);
    irloom::applyTheme(irloom::Theme::light());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
