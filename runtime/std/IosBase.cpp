#include <algorithm>
#include <ios>
#include <limits>
#include <utility>

namespace std {

ios_base::ios_base() noexcept
    : _M_precision(), _M_width(), _M_flags(), _M_exception(), _M_streambuf_state(), _M_callbacks(),
      _M_word_size(_S_local_word_size), _M_word(_M_local_word) {}

ios_base::~ios_base() {
    _M_call_callbacks(erase_event);
    _M_dispose_callbacks();
    if (_M_word != _M_local_word)
        delete[] _M_word;
}

void ios_base::_M_init() noexcept {
    _M_precision = 6;
    _M_width = 0;
    _M_flags = skipws | dec;
    _M_ios_locale = locale();
}

locale ios_base::imbue(const locale& next) noexcept {
    locale previous = exchange(_M_ios_locale, next);
    _M_call_callbacks(imbue_event);
    return previous;
}

int ios_base::xalloc() noexcept {
    // libstdc++ keeps the first four to itself.
    static int next = 4;
    return next++;
}

ios_base::_Words& ios_base::_M_grow_words(int index, bool) {
    if (index < 0 || index == numeric_limits<int>::max()) {
        _M_streambuf_state |= badbit;
        if (_M_streambuf_state & _M_exception)
            __throw_ios_failure("ios_base::_M_grow_words is not valid");
        return _M_word_zero = {};
    }
    auto* words = new _Words[index + 1];
    copy_n(_M_word, _M_word_size, words);
    if (_M_word != _M_local_word)
        delete[] _M_word;
    _M_word = words;
    _M_word_size = index + 1;
    return words[index];
}

void ios_base::register_callback(event_callback function, int index) {
    _M_callbacks = new _Callback_list(function, index, _M_callbacks);
}

void ios_base::_M_call_callbacks(event happened) noexcept {
    for (const _Callback_list* each = _M_callbacks; each; each = each->_M_next)
        each->_M_fn(happened, *this, each->_M_index);
}

/// Streams share the tails of their lists. A node counts its owners beyond the first.
void ios_base::_M_dispose_callbacks() noexcept {
    _Callback_list* node = exchange(_M_callbacks, nullptr);
    while (node && node->_M_remove_reference() == 0)
        delete exchange(node, node->_M_next);
}

void ios_base::_M_swap(ios_base& other) noexcept {
    swap(_M_precision, other._M_precision);
    swap(_M_width, other._M_width);
    swap(_M_flags, other._M_flags);
    swap(_M_exception, other._M_exception);
    swap(_M_streambuf_state, other._M_streambuf_state);
    swap(_M_callbacks, other._M_callbacks);
    swap(_M_ios_locale, other._M_ios_locale);
    swap(_M_local_word, other._M_local_word);
    swap(_M_word_size, other._M_word_size);
    swap(_M_word, other._M_word);
    if (_M_word == other._M_local_word)
        _M_word = _M_local_word;
    if (other._M_word == _M_local_word)
        other._M_word = other._M_local_word;
}

/// This one is newly made. The other keeps its format and state, and loses what it owns.
void ios_base::_M_move(ios_base& other) noexcept {
    _M_swap(other);
    other._M_precision = _M_precision;
    other._M_width = _M_width;
    other._M_flags = _M_flags;
    other._M_exception = _M_exception;
    other._M_streambuf_state = _M_streambuf_state;
    other._M_ios_locale = _M_ios_locale;
}

} // namespace std
