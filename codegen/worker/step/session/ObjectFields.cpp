#include "codegen/worker/step/session/ObjectFields.h"

#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/machine/Transfer.h"
#include "codegen/worker/step/session/SourceReader.h"
#include "codegen/worker/step/session/SourceTypes.h"
#include "codegen/worker/step/session/Values.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom::step {

namespace {

using FieldState = MemoryField::State;

constexpr std::size_t mostFields = 24;

std::vector<PlacedField> cutShort(std::vector<PlacedField> fields, bool isCut, Address rest) {
    if (fields.size() > mostFields) {
        rest = fields[mostFields].address;
        fields.resize(mostFields);
        isCut = true;
    }
    if (isCut)
        fields.push_back({{.text = "…"}, rest});
    return fields;
}

std::string joined(const std::string& path, const std::string& part) {
    return path.empty() || part.starts_with('[') ? path + part : path + "." + part;
}

} // namespace

std::uint64_t sizeOf(const llvm::DIType* type, const Memory& memory) {
    const llvm::DIType* plain = plainType(type);
    return !plain ? 0 : (isPointer(*plain) ? memory.pointerBits() : plain->getSizeInBits()) / 8;
}

void FieldReader::judge(PlacedField& field, const Lane& lane, bool isPointer) const {
    if (lane.taint) {
        field.shown.state = lane.taint.isPoison() ? FieldState::Poison : FieldState::Uninitialised;
        if (!lane.taint.isPoison() && lane.unknown.isAllOnes())
            field.shown.text = "?";
        return;
    }
    if (!isPointer)
        return;
    field.shown.state = FieldState::Pointer;
    if (lane.bits.isZero())
        return;
    field.pointer = pointerIn(lane);
    const Object* target = m_memory.ownerOf(*field.pointer);
    if (target ? target->life != Object::Life::Live : lane.provenance.slot != 0) {
        field.shown.state = FieldState::Dangling;
        field.shown.text = "dangling";
    }
}

PlacedField FieldReader::pointerField(std::string name, const Lane& lane) const {
    Cell cell;
    writeLane(&cell, lane);
    PlacedField field{
        {std::move(name), "ptr",
         textOf(*llvm::PointerType::get(m_machine.program().module().getContext(), 0), &cell, m_radix, m_memory)}};
    judge(field, lane, true);
    return field;
}

std::vector<PlacedField> FieldReader::read(const Object& object, const std::string& name,
                                           const llvm::DIType& type) const {
    const std::vector<SourceRow> rows =
        readAs(m_machine, m_radix, name, &type, m_memory.startOf(object), object.size / sizeOf(&type, m_memory));
    std::vector<PlacedField> fields;
    std::vector<std::string> paths;
    for (std::size_t index = 0; index < rows.size();) {
        const SourceRow& row = rows[index++];
        const auto isPart = [&] { return index < rows.size() && rows[index].shown.depth > row.shown.depth; };
        paths.resize(row.shown.depth);
        paths.push_back(joined(paths.empty() ? "" : paths.back(), row.shown.name));
        if (isPart() && !row.isString)
            continue;
        while (isPart())
            ++index;
        PlacedField& field =
            fields.emplace_back(PlacedField{{paths.back(), row.shown.type, row.shown.text}, row.address});
        field.pointee = row.pointee.value_or(nullptr);
        if (row.lane)
            judge(field, *row.lane, row.pointee.has_value());
    }
    const Address last = fields.back().address;
    return cutShort(std::move(fields), rows.front().isCut && !rows.front().isString, last + 1);
}

std::vector<PlacedField> FieldReader::read(const Object& object, const std::string& name, llvm::Type& type) const {
    const std::uint64_t count = object.size / m_machine.layout().getTypeAllocSize(&type);
    std::vector<PlacedField> fields;
    addParts(fields, object, name, count == 1 ? type : *llvm::ArrayType::get(&type, count), object.base);
    return cutShort(std::move(fields), false, 0);
}

std::vector<PlacedField> FieldReader::readUntyped(const Object& object, const std::string& name) const {
    if (const std::optional<std::string> text = stringIn(object, object.base, object.size))
        return {{{name, "i8", *text}, object.base}};
    llvm::LLVMContext& context = m_machine.program().module().getContext();
    std::vector<PlacedField> fields;
    for (Address at = object.base; object.holds(at, 1) && fields.size() <= mostFields;) {
        llvm::Type* type = llvm::Type::getIntNTy(context, object.size % 4 == 0 ? 32 : 8);
        if (object.holds(at, m_memory.pointerBits() / 8) && m_memory.provenanceAt(object, at).slot != 0)
            type = llvm::PointerType::get(context, 0);
        fields.push_back(scalar(object, sentence("{0}+{1}", name, at - object.base), *type, at));
        at += m_machine.layout().getTypeStoreSize(type);
    }
    return cutShort(std::move(fields), false, 0);
}

/// Printable characters up to a zero, after which nothing but zeros has been written.
std::optional<std::string> FieldReader::stringIn(const Object& object, Address address, std::uint64_t size) const {
    constexpr std::uint64_t longest = 256;
    std::string text;
    bool hasEnded = false;
    for (std::uint64_t index = 0; index < size && size <= longest; ++index) {
        const Lane byte = m_memory.get(object, address + index, 8, m_machine.now());
        const auto character = static_cast<char>(byte.bits.getZExtValue());
        if (hasEnded ? character != 0
                     : byte.taint || (character != 0 && !llvm::isPrint(character) && !llvm::isSpace(character)))
            return std::nullopt;
        hasEnded |= character == 0;
        if (!hasEnded)
            text += character;
    }
    // A small number with zeros above it is more likely no letter.
    if (!hasEnded || text.size() < 2)
        return std::nullopt;
    std::string quoted = "\"";
    llvm::raw_string_ostream(quoted).write_escaped(text);
    return quoted + '"';
}

void FieldReader::addParts(std::vector<PlacedField>& fields, const Object& object, const std::string& name,
                           llvm::Type& type, Address address) const {
    const llvm::DataLayout& layout = m_machine.layout();
    if (type.isScalableTy() || layout.getTypeAllocSize(&type) == 0)
        return;
    if (!type.isAggregateType())
        return fields.push_back(scalar(object, name, type, address));
    if (const auto text = type.isArrayTy() && type.getArrayElementType()->isIntegerTy(8)
                              ? stringIn(object, address, type.getArrayNumElements())
                              : std::nullopt)
        return fields.push_back({{name, nameOf(type), *text}, address});
    const std::uint64_t count = type.isArrayTy() ? type.getArrayNumElements() : type.getStructNumElements();
    for (std::uint64_t index = 0; index < count && fields.size() <= mostFields; ++index) {
        llvm::Type& part = *type.getContainedType(type.isArrayTy() ? 0 : index);
        const std::uint64_t offset = byteOffset(layout, type, index);
        addParts(fields, object, name + sentence(type.isArrayTy() ? "[{0}]" : ".{0}", index), part, address + offset);
        const std::uint64_t end = offset + layout.getTypeAllocSize(&part);
        const std::uint64_t next =
            index + 1 < count ? byteOffset(layout, type, index + 1) : layout.getTypeAllocSize(&type);
        if (next > end && object.kind == Object::Kind::Heap && name.empty())
            fields.push_back(
                {{.text = sentence("padding: {0}", next - end), .state = FieldState::Padding}, address + end});
    }
}

PlacedField FieldReader::scalar(const Object& object, std::string name, llvm::Type& type, Address address) const {
    constexpr std::uint64_t mostCells = 64;
    PlacedField field{{std::move(name), nameOf(type), "…"}, address};
    if (cellCount(type) == 0 || cellCount(type) > mostCells)
        return field;
    std::vector<Cell> cells(cellCount(type));
    load(m_memory, object, m_machine.layout(), type, address, cells.data(), m_machine.now());
    field.shown.text = textOf(type, cells.data(), m_radix, m_memory);
    if (!type.isVectorTy())
        judge(field, readLane(cells.data(), laneWidth(type)), type.isPointerTy());
    return field;
}

} // namespace irloom::step
