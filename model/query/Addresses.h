#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class DataLayout;
class GetElementPtrInst;
class StructType;
} // namespace llvm

namespace irloom {

/// A field of a struct, or the padding before the next one or at the end.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    /// None for padding.
    std::optional<unsigned> field;
    std::string type;
};

/// None for a struct that has no fixed size.
std::vector<Extent> extentsOf(llvm::StructType& type, const llvm::DataLayout& layout);

/// One index of a `getelementptr`.
struct AddressStep {
    std::string index;
    /// Such as "field 1 of %Pair, an i32".
    std::string meaning;
    /// What it adds in bytes, such as `%i × 16`.
    std::string term;
    /// If it picks a field.
    llvm::StructType* record = nullptr;
    unsigned field = 0;
};

struct AddressSum {
    /// Such as `%p + %i × 16 + 4`.
    std::string sum;
    std::vector<AddressStep> steps;
};

AddressSum explainAddress(const llvm::GetElementPtrInst& address);

} // namespace irloom
