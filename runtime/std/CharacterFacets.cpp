#include <algorithm>
#include <array>
#include <locale>

namespace irloom {
namespace {

constexpr bool isWithin(int code, char first, char last) {
    return code >= first && code <= last;
}

constexpr std::ctype_base::mask classesOf(int code) {
    using Class = std::ctype_base;
    const int hex = isWithin(code, 'a', 'f') || isWithin(code, 'A', 'F') ? Class::xdigit : 0;
    // The masks `graph` and `alnum` are unions of others. The table also has the C library's own bits for them.
    const int visible = Class::print | _ISgraph;
    if (isWithin(code, 'a', 'z'))
        return visible | _ISalnum | Class::alpha | Class::lower | hex;
    if (isWithin(code, 'A', 'Z'))
        return visible | _ISalnum | Class::alpha | Class::upper | hex;
    if (isWithin(code, '0', '9'))
        return visible | _ISalnum | Class::digit | Class::xdigit;
    if (isWithin(code, '!', '~'))
        return visible | Class::punct;
    if (code == ' ')
        return Class::print | Class::space | Class::blank;
    if (isWithin(code, '\t', '\r'))
        return Class::cntrl | Class::space | (code == '\t' ? Class::blank : 0);
    return code < 128 ? Class::cntrl : 0;
}

template <class Entry>
constexpr std::array<Entry, 256> tableOf(Entry (*entryOf)(int)) {
    std::array<Entry, 256> table{};
    for (int code = 0; code < 256; ++code)
        table[code] = entryOf(code);
    return table;
}

constexpr auto classTable = tableOf(classesOf);
constexpr auto everyCharacter = tableOf(+[](int code) { return static_cast<char>(code); });

} // namespace
} // namespace irloom

namespace std {

locale::id ctype<char>::id;
const size_t ctype<char>::table_size;

ctype<char>::ctype(const mask* table, bool ownsTable, size_t references)
    : facet(references), _M_c_locale_ctype(), _M_del(table && ownsTable), _M_toupper(), _M_tolower(),
      _M_table(table ? table : classic_table()), _M_widen_ok(), _M_widen(), _M_narrow(), _M_narrow_ok() {}

ctype<char>::~ctype() {
    if (_M_del)
        delete[] _M_table;
}

const ctype_base::mask* ctype<char>::classic_table() noexcept {
    return irloom::classTable.data();
}

char ctype<char>::do_toupper(char character) const {
    return irloom::isWithin(character, 'a', 'z') ? character - 'a' + 'A' : character;
}

char ctype<char>::do_tolower(char character) const {
    return irloom::isWithin(character, 'A', 'Z') ? character - 'A' + 'a' : character;
}

const char* ctype<char>::do_toupper(char* first, const char* end) const {
    for (; first < end; ++first)
        *first = ctype::do_toupper(*first);
    return end;
}

const char* ctype<char>::do_tolower(char* first, const char* end) const {
    for (; first < end; ++first)
        *first = ctype::do_tolower(*first);
    return end;
}

// The headers read 1 as "each character stays itself", and 2 as "some change".

void ctype<char>::_M_widen_init() const {
    do_widen(irloom::everyCharacter.begin(), irloom::everyCharacter.end(), _M_widen);
    _M_widen_ok = equal(begin(_M_widen), end(_M_widen), irloom::everyCharacter.begin()) ? 1 : 2;
}

void ctype<char>::_M_narrow_init() const {
    do_narrow(irloom::everyCharacter.begin(), irloom::everyCharacter.end(), 0, _M_narrow);
    const bool keepsNull = do_narrow('\0', 1) == '\0';
    _M_narrow_ok = keepsNull && equal(begin(_M_narrow), end(_M_narrow), irloom::everyCharacter.begin()) ? 1 : 2;
}

using PlainConversion = codecvt<char, char, mbstate_t>;

locale::id PlainConversion::id;

PlainConversion::codecvt(size_t references) : __codecvt_abstract_base(references), _M_c_locale_codecvt() {}
PlainConversion::~codecvt() = default;

codecvt_base::result PlainConversion::do_out(mbstate_t&, const char* from, const char*, const char*& fromNext, char* to,
                                             char*, char*& toNext) const {
    fromNext = from;
    toNext = to;
    return noconv;
}

codecvt_base::result PlainConversion::do_in(mbstate_t&, const char* from, const char*, const char*& fromNext, char* to,
                                            char*, char*& toNext) const {
    fromNext = from;
    toNext = to;
    return noconv;
}

codecvt_base::result PlainConversion::do_unshift(mbstate_t&, char* to, char*, char*& toNext) const {
    toNext = to;
    return noconv;
}

int PlainConversion::do_encoding() const noexcept {
    return 1;
}

bool PlainConversion::do_always_noconv() const noexcept {
    return true;
}

int PlainConversion::do_length(mbstate_t&, const char* from, const char* end, size_t most) const {
    return static_cast<int>(min<size_t>(most, end - from));
}

int PlainConversion::do_max_length() const noexcept {
    return 1;
}

template const ctype<char>& use_facet<ctype<char>>(const locale&);
template const PlainConversion& use_facet<PlainConversion>(const locale&);
template bool has_facet<ctype<char>>(const locale&);
template bool has_facet<PlainConversion>(const locale&);

} // namespace std
