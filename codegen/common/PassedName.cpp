#include "codegen/common/PassedName.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"

namespace irloom {

std::string readableFunction(const std::string& name) {
    if (!name.starts_with('@'))
        return name;
    const QString demangled = sourceNameOf(bareName(name)).full;
    return demangled.isEmpty() ? name : demangled.toStdString();
}

} // namespace irloom
