#include "codegen/worker/prove/encoding/Heap.h"

namespace irloom::prove {

namespace {

/// If its leading bit is a constant.
std::optional<bool> isLocalByForm(const Term& object) {
    if (object.is_numeral())
        return valueOf(object).isNegative();
    return object.decl().decl_kind() == Z3_OP_ZERO_EXT ? std::optional(false) : std::nullopt;
}

} // namespace

Term isSameObject(const Term& first, const Term& second) {
    const std::optional<bool> one = isLocalByForm(first);
    const std::optional<bool> other = isLocalByForm(second);
    return one && other && *one != *other ? truth(false) : equal(first, second);
}

Lane pick(const Lanes& bytes, const Term& index) {
    if (index.is_numeral())
        return bytes[std::min<std::uint64_t>(index.get_numeral_uint64(), bytes.size() - 1)];
    Lane byte = bytes.back();
    for (std::size_t each = bytes.size() - 1; each-- > 0;)
        byte = choose(index == number(each, widthOf(index)), bytes[each], byte);
    return byte;
}

Lane Heap::read(const Term& object, const Term& address) const {
    const std::pair key(object.id(), address.id());
    if (const auto found = m_node->answers.find(key); found != m_node->answers.end())
        return found->second.byte;
    return m_node->answers.emplace(key, Node::Answer{object, address, m_node->reader(object, address)})
        .first->second.byte;
}

Heap Heap::with(const Lane& start, const Term& size, std::function<Lane(const Term&)> byteAt) const {
    return Heap([former = *this, start, size, byteAt = std::move(byteAt)](const Term& object, const Term& address) {
        const Term offset = distance(address, start.bits);
        const Term isInside = both(isSameObject(object, start.object), folded(z3::ult(offset, size)));
        if (isInside.is_true() || isInside.is_false())
            return isInside.is_true() ? byteAt(offset) : former.read(object, address);
        return choose(isInside, byteAt(offset), former.read(object, address));
    });
}

Heap Heap::with(const Lane& start, const Lanes& bytes) const {
    return bytes.empty() ? *this : with(start, number(bytes.size(), widthOf(start.bits)), [bytes](const Term& offset) {
        return pick(bytes, offset);
    });
}

Heap Heap::where(std::function<Term(const Term&)> isReplaced, const Heap& other) const {
    return Heap([former = *this, isReplaced = std::move(isReplaced), other](const Term& object, const Term& address) {
        const Term condition = isReplaced(object);
        if (condition.is_true() || condition.is_false())
            return (condition.is_true() ? other : former).read(object, address);
        return choose(condition, other.read(object, address), former.read(object, address));
    });
}

Heap choose(const Term& condition, const Heap& then, const Heap& otherwise) {
    return then == otherwise ? then : otherwise.where([condition](const Term&) { return condition; }, then);
}

} // namespace irloom::prove
