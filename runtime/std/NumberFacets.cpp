#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <locale>

namespace irloom {
namespace {

/// All of the text must be a number. One that is too large fails, and gives the largest.
template <class Real>
void convertReal(const char* text, Real (*convert)(const char*, char**), Real& value, std::ios_base::iostate& state) {
    constexpr Real largest = std::numeric_limits<Real>::max();
    char* end = nullptr;
    const Real read = convert(text, &end);
    const bool isWhole = end != text && *end == '\0';
    value = isWhole ? std::clamp(read, -largest, largest) : 0;
    if (!isWhole || value != read)
        state = std::ios_base::failbit;
}

char conversionOf(std::ios_base::fmtflags flags) {
    using std::ios_base;
    const bool isUpper = flags & ios_base::uppercase;
    if (flags & ios_base::fixed)
        return !(flags & ios_base::scientific) ? 'f' : isUpper ? 'A' : 'a';
    if (flags & ios_base::scientific)
        return isUpper ? 'E' : 'e';
    return isUpper ? 'G' : 'g';
}

} // namespace
} // namespace irloom

namespace std {

// The enumerators of `__num_base` index these.
const char* __num_base::_S_atoms_in = "-+xX0123456789abcdefABCDEF";
const char* __num_base::_S_atoms_out = "-+xX0123456789abcdef0123456789ABCDEF";

/// Writes the format for `printf`. It takes a precision unless it is hexadecimal.
void __num_base::_S_format_float(const ios_base& stream, char* format, char length) noexcept {
    const ios_base::fmtflags flags = stream.flags();
    *format++ = '%';
    if (flags & ios_base::showpos)
        *format++ = '+';
    if (flags & ios_base::showpoint)
        *format++ = '#';
    if ((flags & ios_base::floatfield) != ios_base::floatfield)
        format = copy_n(".*", 2, format);
    if (length)
        *format++ = length;
    *format++ = irloom::conversionOf(flags);
    *format = '\0';
}

template <>
void __convert_to_v(const char* text, float& value, ios_base::iostate& state, const __c_locale&) noexcept {
    irloom::convertReal(text, strtof, value, state);
}

template <>
void __convert_to_v(const char* text, double& value, ios_base::iostate& state, const __c_locale&) noexcept {
    irloom::convertReal(text, strtod, value, state);
}

template <>
void __convert_to_v(const char* text, long double& value, ios_base::iostate& state, const __c_locale&) noexcept {
    irloom::convertReal(text, strtold, value, state);
}

/// `sizes` runs from the right, and its last repeats. `found` runs from the left, and its first may be short.
bool __verify_grouping(const char* sizes, size_t count, const string& found) noexcept {
    const auto expected = [&](size_t index) { return sizes[min(found.size() - 1 - index, count - 1)]; };
    for (size_t index = 1; index < found.size(); ++index) {
        if (found[index] != expected(index))
            return false;
    }
    return static_cast<signed char>(expected(0)) <= 0 || expected(0) == CHAR_MAX || found[0] <= expected(0);
}

template <>
void numpunct<char>::_M_initialize_numpunct(__c_locale) {
    if (!_M_data)
        _M_data = new __numpunct_cache<char>;
    _M_data->_M_grouping = "";
    _M_data->_M_decimal_point = '.';
    _M_data->_M_thousands_sep = ',';
    _M_data->_M_truename = "true";
    _M_data->_M_truename_size = strlen(_M_data->_M_truename);
    _M_data->_M_falsename = "false";
    _M_data->_M_falsename_size = strlen(_M_data->_M_falsename);
    memcpy(_M_data->_M_atoms_in, __num_base::_S_atoms_in, __num_base::_S_iend);
    memcpy(_M_data->_M_atoms_out, __num_base::_S_atoms_out, __num_base::_S_oend);
}

template <>
numpunct<char>::~numpunct() {
    delete _M_data;
}

template class numpunct<char>;
template class num_get<char>;
template class num_put<char>;
template const numpunct<char>& use_facet<numpunct<char>>(const locale&);
template const num_get<char>& use_facet<num_get<char>>(const locale&);
template const num_put<char>& use_facet<num_put<char>>(const locale&);
template bool has_facet<numpunct<char>>(const locale&);
template bool has_facet<num_get<char>>(const locale&);
template bool has_facet<num_put<char>>(const locale&);

} // namespace std
