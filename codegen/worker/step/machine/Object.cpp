#include "codegen/worker/step/machine/Object.h"

#include "codegen/worker/run/Arguments.h"
#include "model/core/Names.h"

#include <llvm/IR/Value.h>

namespace irloom::step {

std::string Object::name() const {
    if (kind == Kind::Heap)
        return sentence("heap block {0}", number);
    if (!source)
        return kind == Kind::Stack ? "the variadic arguments" : "data of the C library";
    if (llvm::StringRef rest = source->getName(); rest.consume_front(bufferPrefix))
        return rest.starts_with(" ") ? "argument" + rest.str() : "the command line";
    return nameOf(*source);
}

std::string Object::describePart(Address address, std::uint64_t count) const {
    return sentence("{0} at offset {1} of {2}, which has {3}", counted(count, "byte"),
                    static_cast<std::int64_t>(address - base), name(), counted(size, "byte"));
}

void Object::fault(const std::string& message, std::vector<Note> notes) const {
    const std::string subject = kind == Kind::Heap ? sentence("Heap block {0}", number) : name();
    if (source && !source->getName().starts_with(bufferPrefix))
        notes.push_back({source, subject + (kind == Kind::Global ? " is defined here." : " was made here.")});
    if (ender && life != Life::Live)
        notes.push_back({ender, kind == Kind::Heap ? "It was freed here." : "Its lifetime ended here."});
    throw Stop{Outcome::UndefinedBehaviour, "Undefined behaviour: " + message, {}, std::move(notes)};
}

} // namespace irloom::step
