#include "codegen/jobs/DiffJob.h"

#include "model/core/Refusal.h"

namespace irloom {

std::string ModuleDifference::summary() const {
    if (functions.empty())
        return globals.empty() ? "There is no difference." : "No function differs, but something outside them does.";
    return sentence("{0} {1}{2}.", counted(functions.size(), "function"), functions.size() == 1 ? "differs" : "differ",
                    globals.empty() ? "" : ", and so does something outside functions");
}

std::string_view nameOf(ItemDifference::Change change) {
    return std::array{"added", "removed", "changed"}.at(static_cast<std::size_t>(change));
}

} // namespace irloom
