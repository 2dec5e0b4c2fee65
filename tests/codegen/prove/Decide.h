#pragma once

#include "codegen/worker/prove/Prover.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include <gmock/gmock.h>

namespace irloom {

/// A text with `@src` and `@tgt`.
class ParsedPair {
public:
    explicit ParsedPair(const std::string& text) {
        llvm::SMDiagnostic error;
        m_module = llvm::parseAssemblyString(text, error, m_context);
        if (!m_module || llvm::verifyModule(*m_module, &llvm::errs()))
            throw std::invalid_argument(error.getMessage().str() + "\n" + text);
    }

    const llvm::Function& source() const { return *m_module->getFunction("src"); }
    const llvm::Function& target() const { return *m_module->getFunction("tgt"); }
    Proof decide(std::chrono::milliseconds budget) const { return prove::decide({source(), target(), budget}); }

private:
    llvm::LLVMContext m_context;
    std::unique_ptr<llvm::Module> m_module;
};

} // namespace irloom
