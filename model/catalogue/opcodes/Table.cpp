#include "model/catalogue/opcodes/Families.h"

namespace irloom {
namespace {

std::vector<OpcodeInfo> gather() {
    std::vector<OpcodeInfo> all;
    for (const auto family : {controlOpcodes, arithmeticOpcodes, callOpcodes, memoryOpcodes, castOpcodes,
                              aggregateOpcodes, atomicOpcodes, exceptionOpcodes})
        llvm::append_range(all, family());
    return all;
}

} // namespace

std::span<const OpcodeInfo> catalogue() {
    static const std::vector<OpcodeInfo> all = gather();
    return all;
}

} // namespace irloom
