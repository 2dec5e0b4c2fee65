#pragma once

#include "codegen/worker/passes/Freezer.h"
#include "codegen/worker/passes/Optimiser.h"
#include "codegen/worker/passes/Shells.h"

#include <llvm/ADT/StringMap.h>

namespace irloom {

/// Builds a timeline, by comparing the functions that a pass ran on with how they last printed.
class Recorder {
public:
    Recorder(const llvm::Module& module, Identities* identities, const Shells& shells);

    /// Hears of each step before it is kept.
    std::function<void(PassStep&, const PassRun&)> onStep;

    bool hasRoomForRemark() const;
    void note(Remark remark) { m_remarks.push_back(std::move(remark)); }
    void afterPass(const PassRun& run);
    void afterIdlePass();
    /// What no pass owned up to, such as the removal of dead functions, becomes a last step.
    PassTimeline finish(std::size_t passesRun);

private:
    struct Known {
        Freezer::Frozen frozen;
        bool hasChanged = false;
    };

    void compareFunctions(const std::vector<std::string>& ranOn, PassStep& step);
    void compare(const std::string& name, Freezer::Frozen now, PassStep& step);
    std::size_t instructionsIn(const std::string& function) const;
    /// Passes add at the ends of the module's lists, so these change when one does.
    std::pair<const void*, const void*> lastGlobals() const;

    const llvm::Module& m_module;
    const Shells& m_shells;
    Freezer m_freezer;
    /// A function that is gone has no bytes.
    llvm::StringMap<Known> m_known;
    std::pair<const void*, const void*> m_lastGlobals;
    std::vector<Remark> m_remarks;
    PassTimeline m_timeline;
};

} // namespace irloom
