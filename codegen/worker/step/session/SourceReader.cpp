#include "codegen/worker/step/session/SourceReader.h"

#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/session/Values.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>

namespace irloom::step {

namespace {

using namespace llvm::dwarf;

constexpr std::size_t mostRowsOfValue = 120;
constexpr std::size_t longestSummary = 80;
constexpr unsigned deepestPart = 8;

bool isCharacter(const llvm::DIType* type) {
    const auto* basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(plainType(type));
    return basic && basic->getName() == "char" && basic->getSizeInBits() == 8;
}

class SourceReader {
public:
    SourceReader(const Machine& machine, Radix radix, ArrayBounds bounds = ArrayBounds())
        : m_machine(machine), m_memory(machine.memory()), m_radix(radix), m_bounds(std::move(bounds)) {}

    std::vector<SourceRow> read(std::string name, const llvm::DIType* type, Pointer address, std::uint64_t count) && {
        if (count == 1) {
            addAt(0, std::move(name), type, address);
        } else {
            m_rows.push_back({{0, std::move(name), sentence("{0}[{1}]", typeName(type), count)}, address.address});
            addElements(0, type, count, address);
        }
        return std::move(m_rows);
    }

    std::optional<std::string> textOfWhole(const llvm::DIType* type, const Lane& lane) const {
        const llvm::DIType* plain = plainType(type);
        const unsigned width = lane.bits.getBitWidth();
        if (!plain || !isScalar(*plain) || (width != widthOf(*plain) && width != 1 && !isPointer(*plain)))
            return std::nullopt;
        return scalarText(*plain, lane);
    }

    std::optional<Lane> scalarAt(const llvm::DIType* type, Pointer address) const {
        const llvm::DIType* plain = plainType(type);
        return plain && isScalar(*plain) ? laneAt(address, widthOf(*plain)) : std::nullopt;
    }

private:
    static bool isScalar(const llvm::DIType& type) {
        return llvm::isa<llvm::DIBasicType>(type) || isPointer(type) || type.getTag() == DW_TAG_enumeration_type;
    }

    llvm::LLVMContext& context() const { return m_machine.program().module().getContext(); }

    /// Null for one that is no float of a kind that is certain.
    llvm::Type* floatType(const llvm::DIType& type) const {
        const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(&type);
        if (!basic || basic->getEncoding() != DW_ATE_float)
            return nullptr;
        if (type.getSizeInBits() == 32 || type.getSizeInBits() == 64)
            return type.getSizeInBits() == 32 ? llvm::Type::getFloatTy(context()) : llvm::Type::getDoubleTy(context());
        const bool isExtended =
            type.getName() == "long double" && m_machine.program().module().getTargetTriple().isX86();
        return isExtended ? llvm::Type::getX86_FP80Ty(context()) : nullptr;
    }

    std::uint64_t widthOf(const llvm::DIType& type) const {
        if (const llvm::Type* real = floatType(type))
            return laneWidth(*real);
        return isPointer(type) ? m_memory.pointerBits() : type.getSizeInBits();
    }

    /// Nothing unless it lies in a live object.
    std::optional<Lane> laneAt(Pointer pointer, std::uint64_t width) const {
        constexpr std::uint64_t widest = 256;
        const Object* object = m_memory.ownerOf(pointer);
        if (!object || object->life != Object::Life::Live || width == 0 || width > widest ||
            !object->holds(pointer.address, (width + 7) / 8))
            return std::nullopt;
        Lane lane = m_memory.get(*object, pointer.address, width, m_machine.now());
        if (width == m_memory.pointerBits() && !lane.taint)
            lane.provenance = m_memory.provenanceAt(*object, pointer.address);
        return lane;
    }

    std::string stringAt(Pointer pointer, std::uint64_t most) const {
        std::string text;
        for (std::optional<Lane> byte; text.size() < most; text += static_cast<char>(byte->bits.getZExtValue())) {
            byte = laneAt(pointer + text.size(), 8);
            if (!byte || byte->taint)
                return text.empty() ? "" : quoted(text) + "...";
            if (byte->bits.isZero())
                return quoted(text);
        }
        return quoted(text) + "...";
    }

    static std::string quoted(llvm::StringRef text, char quote = '"') {
        std::string result(1, quote);
        llvm::raw_string_ostream(result).write_escaped(text);
        return result + quote;
    }

    std::string irText(llvm::Type& type, const Lane& lane, Radix radix) const {
        std::vector<Cell> cells(cellCount(type));
        writeLane(cells.data(), lane.resized(laneWidth(type)));
        return textOf(type, cells.data(), radix, m_memory);
    }

    std::string scalarText(const llvm::DIType& type, const Lane& lane) const {
        if (lane.taint)
            return lane.taint.isPoison() ? "poison" : "uninitialised";
        if (isPointer(type)) {
            const std::string target = irText(*llvm::PointerType::get(context(), 0), lane, m_radix);
            const std::string text = isCharacter(llvm::cast<llvm::DIDerivedType>(type).getBaseType())
                                         ? stringAt(pointerIn(lane), longestSummary)
                                         : "";
            return text.empty() ? target : text + " at " + target;
        }
        if (llvm::Type* real = floatType(type))
            return irText(*real, lane, m_radix);
        if (const auto* choice = llvm::dyn_cast<llvm::DICompositeType>(&type)) {
            for (const llvm::DINode* element : choice->getElements()) {
                const auto* named = llvm::dyn_cast_or_null<llvm::DIEnumerator>(element);
                if (named && named->getValue().sextOrTrunc(lane.bits.getBitWidth()) == lane.bits)
                    return named->getName().str();
            }
            return integerText(llvm::dyn_cast_or_null<llvm::DIBasicType>(plainType(choice->getBaseType())), lane.bits);
        }
        return integerText(llvm::dyn_cast<llvm::DIBasicType>(&type), lane.bits);
    }

    /// What is no kind of integer is shown as its bits.
    std::string integerText(const llvm::DIBasicType* type, const llvm::APInt& bits) const {
        const unsigned encoding = type ? type->getEncoding() : 0;
        if (encoding == DW_ATE_boolean && bits.ule(1))
            return bits.isOne() ? "true" : "false";
        const bool isSigned = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
        const bool isInteger =
            isSigned || llvm::is_contained({DW_ATE_unsigned, DW_ATE_unsigned_char, DW_ATE_UTF}, encoding);
        const bool isDecimal = isInteger && m_radix != Radix::Hex;
        const std::string number = llvm::toString(bits, isDecimal ? 10 : 16, isDecimal && isSigned, true);
        const auto character = static_cast<char>(bits.getLimitedValue());
        return isCharacter(type) && llvm::isPrint(character) ? number + " " + quoted({&character, 1}, '\'') : number;
    }

    void addAt(unsigned depth, std::string name, const llvm::DIType* type, Pointer address) {
        const std::size_t row = m_rows.size();
        m_rows.push_back({{depth, std::move(name), typeName(type, m_bounds), "..."}, address.address});
        const llvm::DIType* plain = plainType(type);
        const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(plain);
        if (plain && isScalar(*plain)) {
            const std::optional<Lane> lane = laneAt(address, widthOf(*plain));
            m_rows[row].shown.text = lane ? scalarText(*plain, *lane) : "(not alive)";
            m_rows[row].lane = lane;
            if (isPointer(*plain))
                m_rows[row].pointee = llvm::cast<llvm::DIDerivedType>(plain)->getBaseType();
        } else if (composite && depth < deepestPart && composite->getTag() == DW_TAG_array_type) {
            if (const auto lengths = dimensionsOf(*composite, m_bounds); lengths && !lengths->empty())
                addElements(row, composite->getBaseType(), *lengths, address);
        } else if (composite && depth < deepestPart) {
            addMembers(row, *composite, address);
        }
    }

    void addElements(std::size_t row, const llvm::DIType* element, llvm::ArrayRef<std::uint64_t> lengths,
                     Pointer address) {
        const llvm::DIType* plain = plainType(element);
        std::uint64_t stride = !plain ? 0 : isPointer(*plain) ? widthOf(*plain) / 8 : plain->getSizeInBits() / 8;
        for (const std::uint64_t length : lengths.drop_front())
            stride *= length;
        const unsigned depth = m_rows[row].shown.depth + 1;
        std::uint64_t index = 0;
        for (; stride > 0 && index < lengths.front() && m_rows.size() < mostRowsOfValue; ++index) {
            if (lengths.size() == 1) {
                addAt(depth, sentence("[{0}]", index), element, address + (index * stride));
                continue;
            }
            m_rows.push_back({{depth, sentence("[{0}]", index)}, address.address + (index * stride)});
            addElements(m_rows.size() - 1, element, lengths.drop_front(), address + (index * stride));
        }
        summarise(row, index == lengths.front());
        if (const std::string text = lengths.size() == 1 && isCharacter(element)
                                         ? stringAt(address, std::min<std::uint64_t>(lengths[0], longestSummary))
                                         : "";
            !text.empty()) {
            m_rows[row].shown.text = text;
            m_rows[row].isString = llvm::all_of(llvm::StringRef(text), llvm::isPrint) &&
                                   !llvm::StringRef(text).contains("\\0") && text.ends_with('"') && text.size() > 2;
        }
    }

    void addMembers(std::size_t row, const llvm::DICompositeType& record, Pointer address) {
        const std::vector<const llvm::DIDerivedType*> members = membersOf(record);
        const unsigned depth = m_rows[row].shown.depth + 1;
        for (const llvm::DIDerivedType* member : members) {
            if (m_rows.size() >= mostRowsOfValue)
                return summarise(row, false);
            const std::string name =
                member->getName().empty() ? typeName(member->getBaseType()) : member->getName().str();
            if (member->isBitField())
                m_rows.push_back({{depth, name, typeName(member->getBaseType()), bitFieldText(*member, address)},
                                  address.address + (member->getOffsetInBits() / 8)});
            else if (!member->isVirtual())
                addAt(depth, name, member->getBaseType(), address + (member->getOffsetInBits() / 8));
            else if (const std::optional<Pointer> base = virtualBaseOf(*member, address))
                addAt(depth, name, member->getBaseType(), *base);
            else
                m_rows.push_back({{depth, name, name, "(virtual base, place unknown)"}, address.address});
        }
        if (!members.empty())
            summarise(row, true);
    }

    /// In the Itanium ABI the object's vtable has the distance, at as many bytes before its start as debug info gives
    /// for an offset. Nothing before a constructor has set the vtable.
    std::optional<Pointer> virtualBaseOf(const llvm::DIDerivedType& inheritance, Pointer object) const {
        if (m_machine.program().module().getTargetTriple().isWindowsMSVCEnvironment())
            return std::nullopt;
        const std::optional<Lane> table = laneAt(object, m_memory.pointerBits());
        if (!table || table->taint)
            return std::nullopt;
        const std::optional<Lane> distance =
            laneAt(pointerIn(*table) + (0 - inheritance.getOffsetInBits()), m_memory.pointerBits());
        if (!distance || distance->taint)
            return std::nullopt;
        const Pointer base = object + static_cast<std::uint64_t>(distance->bits.getSExtValue());
        return laneAt(base, 8) ? std::optional(base) : std::nullopt;
    }

    std::string bitFieldText(const llvm::DIDerivedType& member, Pointer record) const {
        const unsigned skipped = member.getOffsetInBits() % 8;
        const unsigned width = member.getSizeInBits();
        const unsigned whole = llvm::alignTo(skipped + width, 8);
        const std::optional<Lane> bytes = laneAt(record + (member.getOffsetInBits() / 8), whole);
        const llvm::DIType* type = plainType(member.getBaseType());
        if (!bytes || !type || width == 0 || !isScalar(*type))
            return "...";
        const unsigned low = m_memory.isBigEndian() ? whole - skipped - width : skipped;
        return scalarText(*type,
                          {bytes->bits.extractBits(width, low), bytes->unknown.extractBits(width, low), bytes->taint});
    }

    void summarise(std::size_t row, bool isComplete) {
        m_rows[row].isCut = !isComplete;
        std::string text;
        for (const SourceRow& each : llvm::drop_begin(m_rows, row + 1)) {
            const ShownVariable& part = each.shown;
            if (part.depth != m_rows[row].shown.depth + 1)
                continue;
            isComplete &= text.size() < longestSummary;
            if (text.size() < longestSummary)
                text += (text.empty() ? "" : ", ") + part.text;
        }
        m_rows[row].shown.text = "{" + text + (isComplete ? "}" : text.empty() ? "...}" : ", ...}");
    }

    const Machine& m_machine;
    const Memory& m_memory;
    Radix m_radix;
    ArrayBounds m_bounds;
    std::vector<SourceRow> m_rows;
};

} // namespace

std::vector<SourceRow> readAs(const Machine& machine, Radix radix, std::string name, const llvm::DIType* type,
                              Pointer address, std::uint64_t count, const ArrayBounds& bounds) {
    return SourceReader(machine, radix, bounds).read(std::move(name), type, address, count);
}

std::optional<Lane> scalarAt(const Machine& machine, const llvm::DIType* type, Pointer address) {
    return SourceReader(machine, Radix::Hex).scalarAt(type, address);
}

std::optional<std::string> sourceTextOf(const Machine& machine, Radix radix, const llvm::DIType* type,
                                        const Lane& lane) {
    return SourceReader(machine, radix).textOfWhole(type, lane);
}

} // namespace irloom::step
