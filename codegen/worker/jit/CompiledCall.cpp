#include "codegen/worker/jit/CompiledCall.h"

#include "codegen/worker/jit/Entry.h"
#include "codegen/worker/run/ValueText.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

llvm::Expected<CompiledCall> CompiledCall::link(Jit& jit, llvm::Function& function, const Arguments& watched) {
    CompiledCall call(function);
    IRLOOM_TRY(jit.addressOf(entryName).moveInto(call.m_entry));
    if (!function.getReturnType()->isVoidTy())
        IRLOOM_TRY(jit.addressOf(resultName).moveInto(call.m_result));
    for (const auto& [parameter, argument] : llvm::zip(function.args(), watched)) {
        if (!argument->getName().starts_with(bufferPrefix))
            continue;
        auto* type = llvm::cast<llvm::ArrayType>(llvm::cast<llvm::GlobalVariable>(argument)->getValueType());
        call.m_buffers.push_back({nameOf(parameter), type});
        IRLOOM_TRY(jit.addressOf(argument->getName()).moveInto(call.m_buffers.back().memory));
    }
    return call;
}

RunResult CompiledCall::operator()(const Interposition& allocators) const {
    std::vector<std::string> before;
    for (const Buffer& buffer : m_buffers)
        before.push_back(contentsOf(buffer));

    allocators.setInForce(true);
    reinterpret_cast<void (*)()>(m_entry)();
    allocators.setInForce(false);

    RunResult result{.outcome = Outcome::Returned};
    if (m_result)
        result.value = valueText(*m_function->getReturnType(), m_result, m_function->getDataLayout());
    if (m_function->getName() == "main")
        result.exitStatus = exitStatus();
    for (const auto& [buffer, old] : llvm::zip_equal(m_buffers, before))
        if (std::string contents = contentsOf(buffer); contents != old)
            result.changedArguments.push_back({buffer.parameter, std::move(contents)});
    return result;
}

/// Bytes that end in a zero are shown as a string.
std::string CompiledCall::contentsOf(const Buffer& buffer) const {
    llvm::StringRef bytes(static_cast<const char*>(buffer.memory), buffer.type->getNumElements());
    if (!buffer.type->getElementType()->isIntegerTy(8) || !bytes.consume_back({"\0", 1}))
        return valueText(*buffer.type, buffer.memory, m_function->getDataLayout());
    std::string escaped;
    llvm::raw_string_ostream out(escaped);
    llvm::printEscapedString(bytes, out);
    return '"' + escaped + '"';
}

int CompiledCall::exitStatus() const {
    const auto* type = llvm::dyn_cast<llvm::IntegerType>(m_function->getReturnType());
    if (!type)
        return 0;
    return *static_cast<const std::uint8_t*>(m_result) &
           llvm::maskTrailingOnes<std::uint8_t>(std::min(type->getBitWidth(), 8U));
}

} // namespace irloom
