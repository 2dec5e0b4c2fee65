#pragma once

#include "model/listing/Listing.h"

#include <tuple>

// How a listing goes over the wire.
namespace irloom {

inline auto fieldsOf(Row& self) {
    return std::tie(self.text, self.spans, self.operands, self.successors);
}

inline auto fieldsOf(LineListing& self) {
    return std::tie(self.id, self.rows, self.firstCodeRow, self.isPhi, self.isTerminator, self.hasResult);
}

inline auto fieldsOf(PortListing& self) {
    return std::tie(self.target, self.kind, self.label);
}

inline auto fieldsOf(BlockListing& self) {
    return std::tie(self.id, self.name, self.comments, self.lines, self.ports, self.openEnd, self.place);
}

inline auto fieldsOf(FunctionListing& self) {
    return std::tie(self.id, self.name, self.signature, self.comments, self.blocks);
}

} // namespace irloom
