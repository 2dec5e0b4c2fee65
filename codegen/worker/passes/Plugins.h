#pragma once

#include "codegen/jobs/PipelineJob.h"

#include <llvm/Plugins/PassPlugin.h>

namespace irloom {

/// The user's plugins, once loaded. They may crash at any time, so each step is announced before it is taken.
class Plugins {
public:
    explicit Plugins(std::function<void(const PassEvent&)> announce) : m_announce(std::move(announce)) {}

    llvm::Error load(const std::vector<std::string>& paths);
    bool isEmpty() const { return m_loaded.empty(); }
    void registerWith(llvm::PassBuilder& builder) const;
    /// For each class of pass that a name in the pipeline stands for, that name and its plugin.
    llvm::StringMap<PluginPass> classesIn(llvm::StringRef pipeline) const;
    /// A plugin has no list of its passes, so it is asked about each word in its file. That can miss some.
    std::vector<PluginPass> findPasses() const;

private:
    void registerOne(const llvm::PassPlugin& plugin, llvm::PassBuilder& builder) const;

    std::function<void(const PassEvent&)> m_announce;
    std::vector<llvm::PassPlugin> m_loaded;
};

} // namespace irloom
