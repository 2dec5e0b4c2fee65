#include "app/workspace/Arrangement.h"

#include <array>

namespace irloom {

namespace {

constexpr Qt::DockWidgetArea leftSide = Qt::LeftDockWidgetArea;
constexpr Qt::DockWidgetArea rightSide = Qt::RightDockWidgetArea;

std::vector<DockColumn> forIr(Activity activity, bool isTallWindow) {
    using enum Dock;
    const DockGroup results{{Problems, Run, Pins}, 50};
    switch (activity) {
    case Activity::Stepping:
        return {{rightSide, 450, {{{Step, Run, Pins}}}}};
    case Activity::Optimising:
        return {{rightSide, 400, {{{Passes}}}}};
    case Activity::Explaining:
        return {{rightSide, 430, {{{Algorithm, Inspector, Palette, Module, Problems}}}}};
    case Activity::Proving:
        return {{leftSide, 310, {{{Inspector, Palette, Module, Text}, 60}, results}}};
    case Activity::Editing:
        break;
    }
    const DockColumn tools{leftSide, 180, {{{Module}, 32}, {{Palette}, 68}}};
    if (isTallWindow)
        return {tools, {rightSide, 300, {{{Inspector}, 50}, {{Text, Assembly, Builder}, 50}, results}}};
    return {tools, {rightSide, 300, {{{Inspector, Text, Assembly, Builder}, 50}, results}}};
}

std::vector<DockColumn> forSource(Activity activity) {
    using enum Dock;
    switch (activity) {
    case Activity::Stepping:
        return {{leftSide, 460, {{{Source}, 36}, {{Step, Run, Pins}, 64}}}};
    case Activity::Explaining:
        return {{rightSide, 430, {{{Algorithm, Source, Module, Problems}}}}};
    case Activity::Optimising:
        return forIr(activity, false);
    case Activity::Proving:
        return {{leftSide, 330, {{{Source}, 50}, {{Inspector, Module, Problems, Pins}, 50}}}};
    case Activity::Editing:
        break;
    }
    return {{leftSide, 460, {{{Source}, 58}, {{Module, Inspector, Text, Assembly, Problems, Run}, 42}}}};
}

std::vector<DockColumn> forLesson(Activity activity) {
    using enum Dock;
    switch (activity) {
    case Activity::Stepping:
        return {{rightSide, 450, {{{Task}, 32}, {{Step, Inspector, Pins, Run}, 68}}}};
    case Activity::Optimising:
        return {{rightSide, 400, {{{Task}, 35}, {{Passes}, 65}}}};
    case Activity::Explaining:
        return {{rightSide, 430, {{{Algorithm, Task, Pins, Problems}}}}};
    case Activity::Proving:
        return {{rightSide, 340, {{{Task}, 38}, {{Pins}, 30}, {{Inspector, Palette, Problems, Text}, 32}}}};
    case Activity::Editing:
        break;
    }
    return {{leftSide, 170, {{{Palette, Module}}}},
            {rightSide, 310, {{{Task}, 41}, {{Pins}, 24}, {{Inspector, Problems, Text, Run}, 35}}}};
}

/// A source or a task stays in sight, but for what needs the whole column. There it is the second tab.
std::vector<DockColumn> forAudience(Situation situation) {
    using enum Dock;
    const bool isSource = situation.material == Material::Source;
    const bool isLesson = situation.material == Material::Lesson;
    DockColumn column{isSource ? leftSide : rightSide, situation.activity == Activity::Proving ? 340 : 480};
    if (situation.material != Material::Ir)
        column.groups = {{{isSource ? Source : Task}, 32}};
    const auto putInFront = [&column](Dock panel) {
        column.groups.resize(1);
        column.groups.front().docks.insert(column.groups.front().docks.begin(), panel);
    };
    if (situation.activity == Activity::Stepping)
        column.groups.push_back({{Step}, 68});
    else if (situation.activity == Activity::Optimising)
        putInFront(Passes);
    else if (situation.activity == Activity::Explaining && isSource)
        column.groups.push_back({{Algorithm}, 68});
    else if (situation.activity == Activity::Explaining)
        putInFront(Algorithm);
    else if (isLesson)
        column.groups = {{{Task}, 65}, {{Pins}, 35}};
    else
        column.groups.emplace_back();
    return {column};
}

} // namespace

QString Situation::name() const {
    static constexpr std::array activities{"editing", "stepping", "optimising", "proving", "explaining"};
    static constexpr std::array materials{"ir", "source", "lesson"};
    return QString("%1-%2%3").arg(activities.at(qToUnderlying(activity)), materials.at(qToUnderlying(material)),
                                  isPresenting ? "-presenting" : "");
}

std::vector<DockColumn> firstArrangement(Situation situation, bool isTallWindow) {
    if (situation.isPresenting)
        return forAudience(situation);
    if (situation.material == Material::Ir)
        return forIr(situation.activity, isTallWindow);
    return situation.material == Material::Source ? forSource(situation.activity) : forLesson(situation.activity);
}

} // namespace irloom
