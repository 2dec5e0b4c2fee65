// Text in the "C" locale sorts by its bytes. Regular expressions ask for this facet.

#include <cstring>
#include <locale>

namespace std {

template <>
int collate<char>::_M_compare(const char* first, const char* second) const noexcept {
    const int order = strcmp(first, second);
    return (order > 0) - (order < 0);
}

template <>
size_t collate<char>::_M_transform(char* key, const char* text, size_t room) const noexcept {
    const size_t length = strlen(text);
    if (length < room)
        memcpy(key, text, length + 1);
    return length;
}

template class collate<char>;
template const collate<char>& use_facet<collate<char>>(const locale&);
template bool has_facet<collate<char>>(const locale&);

} // namespace std
