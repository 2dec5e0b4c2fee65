#include "model/exercise/ArraysLeft.h"

#include "model/core/Refusal.h"
#include "model/text/Literals.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {

namespace {

/// How many items are quoted on each side of the difference.
constexpr std::size_t quotedItems = 8;

struct ItemList {
    /// Empty if none is written.
    std::string type;
    std::vector<std::string> items;
    /// Then its items are its bytes and a zero.
    bool isString = false;

    explicit ItemList(llvm::StringRef text) : isString(text.starts_with('"')) {
        if (isString) {
            type = "i8";
            for (const char byte : parseStringBytes(text.drop_front().drop_back()) + '\0')
                items.push_back(std::to_string(static_cast<std::int8_t>(byte)));
            return;
        }
        const auto [before, list] = text.drop_back().split('[');
        type = before.trim();
        if (list.trim().empty())
            return;
        for (llvm::StringRef item : llvm::split(list, ',')) {
            item = item.trim();
            if (type.empty() && item.contains(' '))
                type = item.split(' ').first;
            item.consume_front(type + " ");
            items.push_back(item.ltrim().str());
        }
    }

    std::string around(std::size_t index) const {
        const std::size_t first = index - std::min(index, quotedItems);
        const std::size_t end = std::min(items.size(), index + quotedItems + 1);
        return sentence("[{0}{1}{2}]", first > 0 ? "…, " : "",
                        llvm::join(llvm::ArrayRef(items).slice(first, end - first), ", "),
                        end < items.size() ? ", …" : "");
    }

    /// Up to the first zero, if all before that is known.
    std::optional<std::string> asString() const {
        std::string bytes;
        for (const std::string& item : items) {
            int byte = 0;
            if (!llvm::to_integer(item, byte, 10))
                break;
            if (byte == 0)
                return bytes;
            bytes += static_cast<char>(byte);
        }
        return std::nullopt;
    }
};

/// The arguments that `leaves` speaks of. It may pass over the strings, but then over all of them.
std::vector<std::size_t> argumentsLeft(const Expectation& call, llvm::ArrayRef<std::string> arrays) {
    std::vector<std::size_t> all;
    std::vector<std::size_t> lists;
    for (const auto [index, array] : llvm::enumerate(arrays.take_front(call.arguments.size()))) {
        if (array.empty())
            continue;
        all.push_back(index);
        if (!call.arguments[index].ends_with('"'))
            lists.push_back(index);
    }
    return lists.size() == call.leaves.size() ? lists : all;
}

llvm::Error checkItem(llvm::StringRef item, llvm::StringRef type) {
    if (item == "poison")
        return llvm::Error::success();
    if (unsigned bits = 0; type.consume_front("i") && !type.getAsInteger(10, bits))
        return parseInteger(item, bits).takeError();
    return parseFloat(item, llvm::APFloat::IEEEdouble()).takeError();
}

llvm::Error checkFit(const ItemList& wanted, const ItemList& array) {
    if (!wanted.type.empty() && wanted.type != array.type)
        return refuse("It holds {0}, not {1}.", array.type, wanted.isString ? "a string" : wanted.type);
    if (wanted.isString ? wanted.items.size() > array.items.size() : wanted.items.size() != array.items.size())
        return refuse("It has {0}, not {1}.", counted(array.items.size(), "item"), wanted.items.size());
    for (const std::string& item : wanted.items)
        IRLOOM_TRY(checkItem(item, array.type));
    return llvm::Error::success();
}

} // namespace

std::optional<std::string> flawOfLeaves(const Expectation& call, llvm::ArrayRef<std::string> arrays) {
    if (call.leaves.empty())
        return std::nullopt;
    const std::vector<std::size_t> arguments = argumentsLeft(call, arrays);
    if (arguments.size() != call.leaves.size())
        return sentence("The call is given {0}, but leaves names {1}.", counted(arguments.size(), "array"),
                        call.leaves.size());
    for (const auto [argument, wanted] : llvm::zip_equal(arguments, call.leaves)) {
        if (llvm::Error error = checkFit(ItemList(wanted), ItemList(arrays[argument])))
            return sentence("Argument {0} cannot be left so. {1}", argument + 1, llvm::toString(std::move(error)));
    }
    return std::nullopt;
}

std::optional<std::string> arraysDifference(const Expectation& call, llvm::ArrayRef<std::string> arrays) {
    if (const std::optional<std::string> flaw = flawOfLeaves(call, arrays))
        return "cannot be checked. " + *flaw;
    const std::vector<std::size_t> arguments = argumentsLeft(call, arrays);
    for (const auto [argument, written] : llvm::zip(arguments, call.leaves)) {
        const ItemList wanted(written);
        const ItemList left(arrays[argument]);
        std::size_t index = 0;
        while (index < wanted.items.size() && isSameValue(left.type, wanted.items[index], left.items[index]))
            ++index;
        if (index == wanted.items.size())
            continue;
        const std::optional<std::string> string = wanted.isString ? left.asString() : std::nullopt;
        return sentence("leaves {0}{1}, expected {2}: the first difference is at index {3}",
                        string ? quotedBytes(*string) : left.around(index),
                        call.leaves.size() > 1 ? sentence(" in argument {0}", argument + 1) : "",
                        string ? written : wanted.around(index), index);
    }
    return std::nullopt;
}

} // namespace irloom
