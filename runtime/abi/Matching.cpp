#include "runtime/abi/Matching.h"

#include "runtime/abi/Bases.h"

namespace irloom {
namespace {

using AnyPointer = __cxxabiv1::__pbase_type_info;
using MemberPointer = __cxxabiv1::__pointer_to_member_type_info;

const AnyPointer* asAnyPointer(const std::type_info& type) {
    return type.__is_pointer_p() ? static_cast<const AnyPointer*>(&type) : type.as<MemberPointer>();
}

/// Whether they are the same kind of pointer, and `to` drops no qualifier and adds no `noexcept`.
bool keepsQualifiers(const AnyPointer& to, const AnyPointer& from) {
    const auto* toMember = to.as<MemberPointer>();
    const auto* fromMember = from.as<MemberPointer>();
    const bool isSameKind =
        toMember && fromMember ? toMember->owner->isSame(*fromMember->owner) : !toMember && !fromMember;
    return isSameKind && !(from.flags & ~to.flags & AnyPointer::qualifierFlags) &&
           !(to.flags & ~from.flags & AnyPointer::noexceptFlag);
}

/// A deeper level can gain a qualifier only if every level above it is const.
bool pointeesAgree(const AnyPointer& to, const AnyPointer& from) {
    if (to.pointee->isSame(*from.pointee))
        return true;
    const AnyPointer* innerTo = asAnyPointer(*to.pointee);
    const AnyPointer* innerFrom = asAnyPointer(*from.pointee);
    return innerTo && innerFrom && (to.flags & AnyPointer::constFlag) && keepsQualifiers(*innerTo, *innerFrom) &&
           !((innerTo->flags ^ innerFrom->flags) & AnyPointer::noexceptFlag) && pointeesAgree(*innerTo, *innerFrom);
}

void* nullFor(const AnyPointer& handler) {
    static long nullField = -1;
    static long nullMethod[2] = {};
    if (handler.__is_pointer_p())
        return nullptr;
    return handler.pointee->__is_function_p() ? nullMethod : &nullField;
}

} // namespace

bool catches(const std::type_info& handler, const std::type_info& thrown, void*& object) {
    const AnyPointer* to = asAnyPointer(handler);
    if (!to)
        return convertToBase(thrown, handler, object);
    if (thrown.isSame(typeid(nullptr))) {
        object = nullFor(*to);
        return true;
    }
    const AnyPointer* from = asAnyPointer(thrown);
    if (!from || !keepsQualifiers(*to, *from))
        return false;
    if (!handler.__is_pointer_p())
        return pointeesAgree(*to, *from);
    object = *static_cast<void**>(object);
    if (to->pointee->isSame(typeid(void)))
        return !from->pointee->__is_function_p();
    return pointeesAgree(*to, *from) || convertToBase(*from->pointee, *to->pointee, object);
}

} // namespace irloom
