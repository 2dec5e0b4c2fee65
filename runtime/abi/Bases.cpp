#include "runtime/abi/Bases.h"

namespace irloom {
namespace {

/// An object or one of its bases, as one path reaches it.
struct Part {
    const std::type_info* type = nullptr;
    /// Null if there is no object.
    char* address = nullptr;
    bool isPublic = true;
    /// The last virtual base on the path, and the offset from there. They tell parts apart even with no object.
    const std::type_info* anchor = nullptr;
    long offset = 0;
};

const char* virtualTableOf(const void* object) {
    return *static_cast<const char* const*>(object);
}

Part baseOf(const Part& part, const __cxxabiv1::__base_class_type_info& base) {
    const bool isPublic = part.isPublic && base.isPublic();
    if (!base.isVirtual())
        return {base.type, part.address ? part.address + base.offset() : nullptr, isPublic, part.anchor,
                part.offset + base.offset()};
    if (!part.address)
        return {base.type, nullptr, isPublic, base.type};
    const long offset = *reinterpret_cast<const long*>(virtualTableOf(part.address) + base.offset());
    return {base.type, part.address + offset, isPublic, base.type};
}

/// Visits the parts of one type, once for each path.
template <class Visit>
void forEachPart(Part part, const std::type_info& wanted, const Visit& visit) {
    if (part.type->isSame(wanted)) {
        visit(part);
    } else if (const auto* single = part.type->as<__cxxabiv1::__si_class_type_info>()) {
        part.type = single->base;
        forEachPart(part, wanted, visit);
    } else if (const auto* several = part.type->as<__cxxabiv1::__vmi_class_type_info>()) {
        for (unsigned index = 0; index < several->baseCount; ++index)
            forEachPart(baseOf(part, several->bases[index]), wanted, visit);
    }
}

/// The parts that a conversion could mean.
class Candidates {
public:
    void add(const Part& part, bool isPublic) {
        m_isAmbiguous |= m_last.type && (part.anchor != m_last.anchor || part.offset != m_last.offset);
        m_isPublic |= isPublic;
        m_last = part;
    }

    bool isOnePublic() const { return m_isPublic && !m_isAmbiguous; }
    char* address() const { return m_last.address; }

private:
    Part m_last;
    bool m_isPublic = false;
    bool m_isAmbiguous = false;
};

enum class Containment { None, Private, Public };

Containment containmentOf(const void* object, const std::type_info& type, const Part& whole) {
    Containment best = Containment::None;
    forEachPart({whole.type, whole.address}, type, [&](const Part& part) {
        if (part.address == object && best != Containment::Public)
            best = part.isPublic ? Containment::Public : Containment::Private;
    });
    return best;
}

} // namespace

bool convertToBase(const std::type_info& type, const std::type_info& base, void*& object) {
    Candidates found;
    forEachPart({&type, static_cast<char*>(object)}, base, [&](const Part& part) { found.add(part, part.isPublic); });
    if (found.isOnePublic())
        object = found.address();
    return found.isOnePublic();
}

/// A `hint` that is not negative is the offset of `from` as the only public base of that type in `to`.
extern "C" void* __dynamic_cast(void* object, const std::type_info* from, const std::type_info* to, long hint) {
    const char* table = virtualTableOf(object);
    const long toTop = reinterpret_cast<const long*>(table)[-2];
    const Part whole{reinterpret_cast<const std::type_info* const*>(table)[-1], static_cast<char*>(object) + toTop};
    if (whole.type == to && hint == -toTop)
        return whole.address;

    Candidates derived;
    forEachPart(whole, *to, [&](const Part& part) {
        if (const Containment containment = containmentOf(object, *from, part); containment != Containment::None)
            derived.add(part, containment == Containment::Public);
    });
    if (derived.isOnePublic())
        return derived.address();

    void* across = whole.address;
    const bool isReached = convertToBase(*whole.type, *to, across);
    return isReached && containmentOf(object, *from, whole) == Containment::Public ? across : nullptr;
}

} // namespace irloom
