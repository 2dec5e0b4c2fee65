#pragma once

#include "codegen/worker/channel/Channel.h"

namespace irloom {

struct AnalyzeJob;
struct AssemblyJob;
struct CheckJob;
struct DiffJob;
struct ExamineJob;
struct ExportJob;
struct ExtractJob;
struct FixJob;
struct PipelineJob;
struct ProveJob;
struct RefineJob;
struct RunJob;
struct StepJob;
struct TrialJob;

// Each does a job, and ends by replying.
[[noreturn]] void perform(const AnalyzeJob& job, Channel& channel);
[[noreturn]] void perform(const AssemblyJob& job, Channel& channel);
[[noreturn]] void perform(const CheckJob& job, Channel& channel);
[[noreturn]] void perform(const DiffJob& job, Channel& channel);
[[noreturn]] void perform(const ExamineJob& job, Channel& channel);
[[noreturn]] void perform(const ExportJob& job, Channel& channel);
[[noreturn]] void perform(const ExtractJob& job, Channel& channel);
[[noreturn]] void perform(const FixJob& job, Channel& channel);
[[noreturn]] void perform(const PipelineJob& job, Channel& channel);
[[noreturn]] void perform(const ProveJob& job, Channel& channel);
[[noreturn]] void perform(const RefineJob& job, Channel& channel);
[[noreturn]] void perform(const RunJob& job, Channel& channel);
[[noreturn]] void perform(const StepJob& job, Channel& channel);
[[noreturn]] void perform(const TrialJob& job, Channel& channel);

/// A `RunJob` whose engine is the stepper.
[[noreturn]] void runInStepper(const RunJob& job, Channel& channel);

} // namespace irloom
