#include "model/text/Links.h"

#include "model/text/Directives.h"
#include "model/text/Literals.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

std::optional<std::string> linkedFileIn(llvm::StringRef directive) {
    const std::string plain = withPlainBlanks(directive);
    llvm::StringRef rest = plain;
    if (!rest.consume_front("link") || (!rest.empty() && !llvm::isSpace(rest.front())))
        return std::nullopt;
    rest = rest.trim();
    if (rest.consume_front("\""))
        return parseStringBytes(rest.rsplit('"').first);
    return rest.split(';').first.rtrim().str();
}

std::string linkDirective(llvm::StringRef file) {
    const std::string plain = "link " + file.str();
    const bool readsBack = linkedFileIn(plain) == file && file.find_first_of("\r\n") == llvm::StringRef::npos;
    return readsBack ? plain : "link " + quotedBytes(file);
}

} // namespace irloom
