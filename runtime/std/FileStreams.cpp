// `basic_filebuf` has its own buffer, so the file under it is read and written by its descriptor.

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <utility>

namespace irloom {
namespace {

/// Null for a combination that the standard does not allow. Binary files are no different here.
const char* stdioMode(std::ios_base::openmode mode) {
    using std::ios_base;
    const bool reads = mode & ios_base::in;
    const bool truncates = mode & ios_base::trunc;
    const bool isExclusive = mode & ios_base::__noreplace;
    if (mode & ios_base::app)
        return truncates || isExclusive ? nullptr : reads ? "a+" : "a";
    if (!(mode & ios_base::out))
        return reads && !truncates && !isExclusive ? "r" : nullptr;
    if (!reads)
        return isExclusive ? "wx" : "w";
    if (truncates)
        return isExclusive ? "w+x" : "w+";
    return isExclusive ? nullptr : "r+";
}

} // namespace
} // namespace irloom

namespace std {

__basic_file<char>::__basic_file(__c_lock*) noexcept : _M_cfile(nullptr), _M_cfile_created(false) {}

__basic_file<char>::~__basic_file() {
    close();
}

__basic_file<char>* __basic_file<char>::open(const char* name, ios_base::openmode mode, int) {
    const char* letters = irloom::stdioMode(mode);
    if (!letters || is_open())
        return nullptr;
    _M_cfile = fopen(name, letters);
    return is_open() ? this : nullptr;
}

__basic_file<char>* __basic_file<char>::close() {
    return is_open() && fclose(exchange(_M_cfile, nullptr)) == 0 ? this : nullptr;
}

bool __basic_file<char>::is_open() const noexcept {
    return _M_cfile;
}

streamsize __basic_file<char>::xsgetn(char* bytes, streamsize count) {
    return read(fileno(_M_cfile), bytes, count);
}

streamsize __basic_file<char>::xsputn(const char* bytes, streamsize count) {
    return count == 0 ? 0 : max<streamsize>(write(fileno(_M_cfile), bytes, count), 0);
}

streamsize __basic_file<char>::xsputn_2(const char* first, streamsize firstCount, const char* second,
                                        streamsize secondCount) {
    const streamsize written = xsputn(first, firstCount);
    return written == firstCount ? written + xsputn(second, secondCount) : written;
}

streamoff __basic_file<char>::seekoff(streamoff offset, ios_base::seekdir from) noexcept {
    return lseek(fileno(_M_cfile), offset, from);
}

streamsize __basic_file<char>::showmanyc() {
    const streamoff here = seekoff(0, ios_base::cur);
    if (here < 0)
        return 0;
    const streamoff end = seekoff(0, ios_base::end);
    seekoff(here, ios_base::beg);
    return max<streamoff>(end - here, 0);
}

template class basic_filebuf<char>;
template class basic_ifstream<char>;
template class basic_ofstream<char>;
template class basic_fstream<char>;

} // namespace std
