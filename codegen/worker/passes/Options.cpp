#include "codegen/worker/passes/Options.h"

#include "model/core/NearNames.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

namespace irloom {

namespace {

bool startsOtherCode(llvm::StringRef name) {
    return llvm::is_contained({"load", "load-pass-plugin", "load-dialect-plugin", "exec-on-ir-change",
                               "print-changed-diff-path", "print-changed-dot-path"},
                              name);
}

llvm::Error setOption(const std::string& option) {
    llvm::StringRef spelled = option;
    if (!spelled.consume_front("--") && !spelled.consume_front("-"))
        return refuse("'{0}' is no option. Write one as -flag or -flag=value.", option);
    const llvm::StringRef name = spelled.split('=').first;
    if (startsOtherCode(name))
        return refuse("The option -{0} is refused, since it would load or start other code. Load a plugin as such.",
                      name);
    if (name == "h" || name.starts_with("help") || name == "version")
        return refuse("The option -{0} sets nothing. opt --help-hidden lists LLVM's options.", name);
    if (const auto& known = llvm::cl::getRegisteredOptions(); !known.contains(name)) {
        std::vector<std::string> names;
        for (const auto& entry : known)
            names.push_back(entry.first.str());
        llvm::sort(names);
        const std::vector<std::string> near = nearNames(name, names);
        return refuse("LLVM has no option -{0}.{1}", name,
                      near.empty() ? "" : " Did you mean -" + llvm::join(near, " or -") + "?");
    }
    const std::array words{"irloom", option.c_str()};
    if (llvm::cl::ParseCommandLineOptions(words.size(), words.data(), "", &llvm::errs()))
        return llvm::Error::success();
    return spelled.contains('=')
               ? refuse("The option -{0} does not take the value '{1}'.", name, spelled.split('=').second)
               : refuse("The option -{0} needs a value, as in -{0}=VALUE.", name);
}

} // namespace

llvm::Error setOptions(const std::vector<std::string>& options) {
    for (const std::string& option : options)
        IRLOOM_TRY(setOption(option));
    return llvm::Error::success();
}

} // namespace irloom
