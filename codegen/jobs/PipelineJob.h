#pragma once

#include "codegen/jobs/PassTimeline.h"
#include "codegen/jobs/Reading.h"
#include "model/text/Directives.h"

namespace irloom {

/// Sent as each pass or plugin starts, so that one which crashes or hangs can be named.
struct PassEvent {
    std::string pass;
    /// Empty for the module.
    std::string function;
    std::size_t passesRun = 0;
    /// The same pass may have gone on to later functions without a word.
    bool isOneOfMany = false;
    /// The file name of the plugin that the pass is of, if that is known. Without a pass, of the one that is at work.
    std::string plugin;
    enum class Phase : std::uint8_t { Reading, Loading, Registering, Building, Running, Generating };
    Phase phase = Phase::Reading;
    friend auto fieldsOf(PassEvent& self) {
        return std::tie(self.pass, self.function, self.passesRun, self.isOneOfMany, self.plugin, self.phase);
    }
};

/// What the user adds to LLVM's own passes. It never comes from a file.
struct PassExtras {
    /// Absolute paths of pass plugins.
    std::vector<std::string> plugins;
    /// LLVM's own, or a plugin's, each as `-flag` or `-flag=value`.
    std::vector<std::string> options;
    friend auto fieldsOf(PassExtras& self) { return std::tie(self.plugins, self.options); }
};

struct PluginPass {
    std::string name;
    /// The name of the plugin's file.
    std::string plugin;
    friend auto fieldsOf(PluginPass& self) { return std::tie(self.name, self.plugin); }
};

struct PipelineResult {
    enum class Failure : std::uint8_t { None, Module, Pipeline, Pass, Cancelled };

    Failure failure = Failure::None;
    /// A sentence on the failure.
    std::string message;
    /// What keeps the module from being optimised: its errors, and what is unfinished.
    std::vector<Diagnostic> obstacles;
    PassTimeline timeline;
    std::string text;
    /// How many functions the passes skipped as `optnone`.
    std::size_t optNoneCount = 0;
    /// Set if the module states no data layout.
    std::optional<std::string> assumedLayout;
    /// Only for a job that lists them.
    std::vector<PluginPass> pluginPasses;
    /// Only for a job that generates code: that of the whole module, and sentences for the user.
    std::string assembly;
    std::vector<std::string> notes;
    /// What passes such as `print<domtree>` wrote to either stream, also before a failure. The runner adds it.
    std::string printed;
    bool isPrintedCut = false;

    explicit operator bool() const { return failure == Failure::None; }
    friend auto fieldsOf(PipelineResult& self) {
        return std::tie(self.failure, self.message, self.obstacles, self.timeline, self.text, self.optNoneCount,
                        self.assumedLayout, self.pluginPasses, self.assembly, self.notes);
    }
};

/// Runs a pipeline on a module. See PipelineRunner for the other end.
struct PipelineJob {
    static constexpr std::string_view kind = "pipeline";
    using Event = PassEvent;
    using Reply = PipelineResult;

    /// Text or bitcode.
    std::string source;
    std::string pipeline;
    bool borrowsHostTarget = false;
    /// How the resulting module is printed, if at all.
    std::optional<Purpose> printsFor;
    /// If set, the job records no timeline, and ends once so many passes have. That is how a step is got back whole.
    std::optional<std::size_t> stopAfter;
    /// Slow, and so only for finding the pass that left a module invalid.
    bool verifiesEachPass = false;
    /// For each run of a pass.
    std::chrono::milliseconds patience = std::chrono::seconds(20);
    /// Otherwise each version in the timeline is an empty function, and tells only that there was a change.
    bool recordsCode = true;
    /// If set, each step gets a verdict, with this budget for each function that it changes.
    std::optional<std::chrono::milliseconds> proofBudget;
    PassExtras extras;
    /// If set, the job reads no source and runs nothing, and only looks for the passes of its plugins.
    bool listsPluginPasses = false;
    /// If set, the timeline goes on through the code generator, and the pipeline may be empty.
    std::optional<NativeOptions> machine;

    friend auto fieldsOf(PipelineJob& self) {
        return std::tie(self.source, self.pipeline, self.borrowsHostTarget, self.printsFor, self.stopAfter,
                        self.verifiesEachPass, self.patience, self.recordsCode, self.proofBudget, self.extras,
                        self.listsPluginPasses, self.machine);
    }
};

/// Says that so many functions are `optnone`.
std::string optNoneNote(std::size_t count);

std::string layoutNote(const std::string& assumed);

} // namespace irloom
