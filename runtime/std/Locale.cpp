// Locales are "C" and what a program makes of it with facets of its own.

#include "runtime/Primitives.h"
#include "runtime/std/Immortal.h"

#include <algorithm>
#include <cstring>
#include <locale>
#include <utility>

namespace irloom {

constexpr std::size_t classicFacetCount = 6;

} // namespace irloom

namespace std {

locale::_Impl* locale::_S_classic;
locale::_Impl* locale::_S_global;
_Atomic_word locale::id::_S_refcount;

size_t locale::id::_M_id() const noexcept {
    if (_M_index == 0)
        _M_index = ++_S_refcount;
    return _M_index - 1;
}

locale::facet::~facet() = default;

/// The C library is always in the "C" locale, so the headers switch to none around their calls of it.
__c_locale locale::facet::_S_get_c_locale() {
    return nullptr;
}

void locale::facet::_S_destroy_c_locale(__c_locale&) {}

/// The classic locale. No facet has an id before it is made, so its own get the first ones. Any other standard facet
/// has an undefined id, which stops a program that asks for it.
locale::_Impl::_Impl(size_t references) noexcept : _M_refcount(references), _M_facets_size(irloom::classicFacetCount) {
    static const facet* facets[irloom::classicFacetCount];
    static const facet* caches[irloom::classicFacetCount];
    static char name[] = "C";
    static char* names[] = {name};
    _M_facets = facets;
    _M_caches = caches;
    _M_names = names;

    constexpr size_t kept = 1;
    static irloom::Immortal<std::ctype<char>> classes;
    static irloom::Immortal<codecvt<char, char, mbstate_t>> conversion;
    static irloom::Immortal<std::collate<char>> order;
    static irloom::Immortal<__numpunct_cache<char>> marks;
    static irloom::Immortal<numpunct<char>> punctuation;
    static irloom::Immortal<num_get<char>> reading;
    static irloom::Immortal<num_put<char>> writing;
    _M_init_facet_unchecked(classes.make(nullptr, false, kept));
    _M_init_facet_unchecked(conversion.make(kept));
    _M_init_facet_unchecked(order.make(kept));
    _M_init_facet_unchecked(punctuation.make(marks.make(kept), kept));
    _M_init_facet_unchecked(reading.make(kept));
    _M_init_facet_unchecked(writing.make(kept));
    _M_install_cache(&*marks, numpunct<char>::id._M_id());
}

/// A copy is made only to be changed, so it has no name and no caches.
locale::_Impl::_Impl(const _Impl& other, size_t references)
    : _M_refcount(references), _M_facets(new const facet*[other._M_facets_size]), _M_facets_size(other._M_facets_size),
      _M_caches(new const facet*[_M_facets_size]()), _M_names(new char*[1]()) {
    for (size_t index = 0; index < _M_facets_size; ++index) {
        if ((_M_facets[index] = other._M_facets[index]))
            _M_facets[index]->_M_add_reference();
    }
}

locale::_Impl::~_Impl() noexcept {
    for (const facet** table : {_M_facets, _M_caches}) {
        for (size_t index = 0; index < _M_facets_size; ++index) {
            if (table[index])
                table[index]->_M_remove_reference();
        }
        delete[] table;
    }
    delete[] _M_names;
}

void locale::_Impl::_M_install_facet(const id* kind, const facet* installed) {
    if (!installed)
        return;
    const size_t index = kind->_M_id();
    if (index >= _M_facets_size) {
        for (const facet*** table : {&_M_facets, &_M_caches}) {
            auto* larger = new const facet*[index + 1]();
            copy_n(*table, _M_facets_size, larger);
            delete[] exchange(*table, larger);
        }
        _M_facets_size = index + 1;
    }
    installed->_M_add_reference();
    if (const facet* replaced = exchange(_M_facets[index], installed))
        replaced->_M_remove_reference();
}

void locale::_Impl::_M_install_cache(const facet* cache, size_t index) {
    cache->_M_add_reference();
    _M_caches[index] = cache;
}

void locale::_S_initialize() {
    if (_S_classic)
        return;
    static irloom::Immortal<_Impl> room;
    // One reference is the global locale's, and one is never given up.
    _S_global = _S_classic = new (room.bytes) _Impl(2);
}

/// It takes over a reference.
locale::locale(_Impl* parts) noexcept : _M_impl(parts) {}

locale::locale() noexcept {
    _S_initialize();
    _M_impl = _S_global;
    ++_M_impl->_M_refcount;
}

locale::locale(const locale& other) noexcept : _M_impl(other._M_impl) {
    ++_M_impl->_M_refcount;
}

locale::locale(const char* name) : locale(classic()) {
    if (!name || (strcmp(name, "C") != 0 && strcmp(name, "POSIX") != 0))
        __irloom_unsupported("any locale but \"C\"");
}

locale::~locale() noexcept {
    if (--_M_impl->_M_refcount == 0)
        delete _M_impl;
}

const locale& locale::operator=(const locale& other) noexcept {
    locale copy(other);
    swap(_M_impl, copy._M_impl);
    return *this;
}

bool locale::operator==(const locale& other) const noexcept {
    return _M_impl == other._M_impl;
}

string locale::name() const {
    return _M_impl == _S_classic ? "C" : "*";
}

const locale& locale::classic() {
    static irloom::Immortal<locale> room;
    _S_initialize();
    return *new (room.bytes) locale(_S_classic);
}

locale locale::global(const locale& next) {
    ++next._M_impl->_M_refcount;
    return locale(exchange(_S_global, next._M_impl));
}

} // namespace std

extern "C" locale_t __uselocale(locale_t wanted) noexcept {
    if (wanted && wanted != LC_GLOBAL_LOCALE)
        __irloom_unsupported("any locale but \"C\"");
    return LC_GLOBAL_LOCALE;
}
