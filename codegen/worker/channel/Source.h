#pragma once

#include "codegen/jobs/Reading.h"
#include "model/reading/Reader.h"
#include "model/upgrade/Upgrade.h"

namespace irloom {

/// Text or bitcode, as read. Bitcode has no lines, so neither its map nor its error holds a place.
struct Source : Reading {
    /// The text that bitcode was read as.
    std::optional<std::string> disassembly;
    /// Set if the text had to be rewritten. The map and the errors still hold places in the file as it was written.
    std::optional<Upgrade> upgrade;
};

bool isBitcode(llvm::StringRef bytes);
/// It must be valid.
std::string bitcodeOf(const llvm::Module& module);

/// Only for the worker: some input kills LLVM.
Source readSource(const std::string& bytes);

/// Takes from the source's module a data layout that the file does not state.
llvm::Module& moduleAsStated(const Source& source);

/// The source's upgrades, and its errors or else what checking its module finds, in the order of the text.
std::vector<Diagnostic> problemsOf(const Source& source);

} // namespace irloom
