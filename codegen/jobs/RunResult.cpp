#include "codegen/jobs/RunResult.h"

namespace irloom {

std::string_view nameOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::Returned:
        return "returned";
    case Outcome::Crashed:
        return "crashed";
    case Outcome::Timeout:
        return "timeout";
    case Outcome::Unfinished:
        return "unfinished";
    case Outcome::Refused:
        return "refused";
    case Outcome::Stopped:
        return "stopped";
    case Outcome::UndefinedBehaviour:
        return "ub";
    case Outcome::Unsupported:
        return "unsupported";
    }
    llvm_unreachable("every outcome is handled");
}

} // namespace irloom
