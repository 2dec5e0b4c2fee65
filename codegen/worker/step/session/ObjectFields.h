#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace irloom::step {

/// A field of a picture, with what is needed to find the ends of its arrows.
struct PlacedField {
    MemoryField shown;
    /// 0 for a value that is not in memory.
    Address address = 0;
    /// Of a pointer that is not null.
    std::optional<Pointer> pointer;
    const llvm::DIType* pointee = nullptr;
};

/// Each gives the first fields of a live object, whose names begin with `name`.
class FieldReader {
public:
    FieldReader(const Machine& machine, Radix radix) : m_machine(machine), m_memory(machine.memory()), m_radix(radix) {}

    /// The object holds a whole number of that type.
    std::vector<PlacedField> read(const Object& object, const std::string& name, const llvm::DIType& type) const;
    std::vector<PlacedField> read(const Object& object, const std::string& name, llvm::Type& type) const;
    /// As words, among which pointers are known by their provenance.
    std::vector<PlacedField> readUntyped(const Object& object, const std::string& name) const;
    PlacedField pointerField(std::string name, const Lane& lane) const;

private:
    void addParts(std::vector<PlacedField>& fields, const Object& object, const std::string& name, llvm::Type& type,
                  Address address) const;
    std::optional<std::string> stringIn(const Object& object, Address address, std::uint64_t size) const;
    PlacedField scalar(const Object& object, std::string name, llvm::Type& type, Address address) const;
    void judge(PlacedField& field, const Lane& lane, bool isPointer) const;

    const Machine& m_machine;
    const Memory& m_memory;
    Radix m_radix;
};

/// In bytes. 0 if that is not known.
std::uint64_t sizeOf(const llvm::DIType* type, const Memory& memory);

} // namespace irloom::step
