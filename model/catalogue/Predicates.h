#pragma once

#include "model/catalogue/Form.h"

namespace irloom {

struct PredicateInfo {
    llvm::CmpInst::Predicate predicate;
    std::string_view help;
};

/// Of `ICmp` or `FCmp`.
std::span<const PredicateInfo> predicatesOf(Opcode opcode);

} // namespace irloom
