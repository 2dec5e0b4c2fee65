#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace irloom {

enum class Dock : std::uint8_t {
    Module,
    Palette,
    Source,
    Task,
    Inspector,
    Text,
    Assembly,
    Builder,
    Problems,
    Run,
    Step,
    Passes,
    Pins,
    Algorithm
};

enum class Activity : std::uint8_t { Editing, Stepping, Optimising, Proving, Explaining };

/// What a document is: IR alone, IR with the source that it came from, or an exercise.
enum class Material : std::uint8_t { Ir, Source, Lesson };

/// What the user is doing. Each has its own arrangement of the docks.
struct Situation {
    Activity activity = Activity::Editing;
    Material material = Material::Ir;
    bool isPresenting = false;

    /// For the settings.
    QString name() const;
    friend bool operator==(const Situation&, const Situation&) = default;
};

/// Docks that are tabs of each other, with the first in front.
struct DockGroup {
    std::vector<Dock> docks;
    /// Of its column's height, in hundredths.
    int share = 100;
};

struct DockColumn {
    Qt::DockWidgetArea side = Qt::RightDockWidgetArea;
    /// In a window of 1366 by 768 pixels, of which the columns leave at least half to the graph.
    int width = 0;
    std::vector<DockGroup> groups;
};

/// Until the user changes it. A dock that it does not name is hidden, and comes up in the last group of the last
/// column.
std::vector<DockColumn> firstArrangement(Situation situation, bool isTallWindow);

} // namespace irloom
