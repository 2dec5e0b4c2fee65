#pragma once

#include "codegen/worker/prove/encoding/Terms.h"

#include <functional>
#include <map>
#include <memory>

namespace irloom::prove {

/// The contents of memory at one moment: a byte for each object and address. It is a chain of the changes that led
/// there, and a read becomes a choice among them, so the solver needs no theory of arrays.
class Heap {
public:
    using Reader = std::function<Lane(const Term& object, const Term& address)>;

    Heap() = default;
    explicit Heap(Reader reader) : m_node(std::make_shared<Node>(std::move(reader))) {}

    Lane read(const Term& object, const Term& address) const;

    /// With the bytes from `start` on replaced. `byteAt` is given the distance from there.
    Heap with(const Lane& start, const Term& size, std::function<Lane(const Term&)> byteAt) const;
    Heap with(const Lane& start, const Lanes& bytes) const;
    /// With whole objects replaced.
    Heap where(std::function<Term(const Term& object)> isReplaced, const Heap& other) const;

    friend Heap choose(const Term& condition, const Heap& then, const Heap& otherwise);
    friend bool operator==(const Heap&, const Heap&) = default;

private:
    struct Node {
        struct Answer {
            /// They keep the ids of the key from being used again.
            Term object;
            Term address;
            Lane byte;
        };

        Reader reader;
        std::map<std::pair<unsigned, unsigned>, Answer> answers;
    };

    std::shared_ptr<Node> m_node;
};

/// The byte at an index, which may be anything if that is past the end.
Lane pick(const Lanes& bytes, const Term& index);

/// As `equal`, and it sees that a pointer from outside leads to no local object.
Term isSameObject(const Term& first, const Term& second);

} // namespace irloom::prove
