#pragma once

#include <cstdint>
#include <string_view>

namespace irloom {

/// The kind of a problem. Its name is part of the command line's output, and so never changes.
enum class Code : std::uint8_t {
#ifndef Q_MOC_RUN // It cannot read an include inside an enum.
#define IRLOOM_CODE(enumerator, name) enumerator,
#include "model/diagnostics/ModuleCodes.def"
#include "model/diagnostics/TextCodes.def"
#undef IRLOOM_CODE
#endif
};

std::string_view nameOf(Code code);

} // namespace irloom
