// The ways of reading characters that the headers declare apart for `char`.

#include <istream>
#include <limits>
#include <string>

namespace irloom {
namespace {

using std::ios_base;
using std::streamsize;

constexpr int endOfFile = std::char_traits<char>::eof();
constexpr streamsize unlimited = std::numeric_limits<streamsize>::max();

/// Runs `read` if the stream is ready, and gives the state that it reports. An exception makes the stream bad.
template <class Read>
ios_base::iostate guarded(std::istream& in, bool skipsSpace, const Read& read) {
    if (const std::istream::sentry ready(in, !skipsSpace); ready) {
        try {
            return read(*in.rdbuf());
        } catch (...) {
            in._M_setstate(ios_base::badbit);
        }
    }
    return ios_base::goodbit;
}

/// Takes characters until `count` is `most` or the next is one to stop at. Gives that next one, which stays unread.
template <class Stops, class Take>
int takeUntil(std::streambuf& buffer, streamsize most, streamsize& count, const Stops& stops, const Take& take) {
    int next = buffer.sgetc();
    for (; count < most && next != endOfFile && !stops(next); next = buffer.snextc()) {
        take(static_cast<char>(next));
        ++count;
    }
    return next;
}

template <class Take>
ios_base::iostate takeLine(std::streambuf& buffer, streamsize most, char delimiter, streamsize& count,
                           const Take& take) {
    const auto isDelimiter = [=](int next) { return static_cast<char>(next) == delimiter; };
    const int next = takeUntil(buffer, most, count, isDelimiter, take);
    if (next == endOfFile)
        return ios_base::eofbit;
    if (!isDelimiter(next))
        return ios_base::failbit;
    buffer.sbumpc();
    ++count;
    return ios_base::goodbit;
}

template <class Take>
ios_base::iostate takeWord(std::istream& in, streamsize most, streamsize& count, const Take& take) {
    const auto& classes = std::use_facet<std::ctype<char>>(in._M_getloc());
    const auto isSpace = [&](int next) { return classes.is(std::ctype_base::space, static_cast<char>(next)); };
    const int next = takeUntil(*in.rdbuf(), most, count, isSpace, take);
    in.width(0);
    return next == endOfFile && count < most ? ios_base::eofbit : ios_base::goodbit;
}

/// Reading nothing is a failure.
std::istream& finish(std::istream& in, ios_base::iostate state, streamsize count) {
    if (count == 0)
        state |= ios_base::failbit;
    if (state)
        in.setstate(state);
    return in;
}

} // namespace
} // namespace irloom

namespace std {

template <>
istream& istream::getline(char* text, streamsize room, char delimiter) {
    _M_gcount = 0;
    const iostate state = irloom::guarded(*this, false, [&](streambuf& buffer) {
        return irloom::takeLine(buffer, room - 1, delimiter, _M_gcount, [&](char each) { *text++ = each; });
    });
    if (room > 0)
        *text = '\0';
    return irloom::finish(*this, state, _M_gcount);
}

template <>
istream& istream::ignore(streamsize most, int delimiter) {
    _M_gcount = 0;
    const iostate state = irloom::guarded(*this, false, [&](streambuf& buffer) {
        if (most <= 0)
            return goodbit;
        const auto isDelimiter = [=](int next) { return next == delimiter; };
        const int next = irloom::takeUntil(buffer, most, _M_gcount, isDelimiter, [](char) {});
        if (_M_gcount == most)
            return goodbit;
        if (next == irloom::endOfFile)
            return eofbit;
        buffer.sbumpc();
        ++_M_gcount;
        return goodbit;
    });
    if (state)
        setstate(state);
    return *this;
}

template <>
istream& istream::ignore(streamsize most) {
    return most == 1 ? ignore() : ignore(most, irloom::endOfFile);
}

template <>
istream& getline(istream& in, string& line, char delimiter) {
    streamsize count = 0;
    const ios_base::iostate state = irloom::guarded(in, false, [&](streambuf& buffer) {
        line.clear();
        return irloom::takeLine(buffer, irloom::unlimited, delimiter, count, [&](char each) { line += each; });
    });
    return irloom::finish(in, state, count);
}

template <>
istream& operator>>(istream& in, string& word) {
    streamsize count = 0;
    const ios_base::iostate state = irloom::guarded(in, true, [&](streambuf&) {
        word.clear();
        return irloom::takeWord(in, in.width() > 0 ? in.width() : irloom::unlimited, count,
                                [&](char each) { word += each; });
    });
    return irloom::finish(in, state, count);
}

void __istream_extract(istream& in, char* word, streamsize room) {
    streamsize count = 0;
    const ios_base::iostate state = irloom::guarded(in, true, [&](streambuf&) {
        const streamsize most = (in.width() > 0 ? min(in.width(), room) : room) - 1;
        const ios_base::iostate ending = irloom::takeWord(in, most, count, [&](char each) { *word++ = each; });
        *word = '\0';
        return ending;
    });
    irloom::finish(in, state, count);
}

template <>
streamsize __copy_streambufs_eof(streambuf* from, streambuf* to, bool& isAtEnd) {
    streamsize count = 0;
    const auto isRefused = [=](int next) { return to->sputc(static_cast<char>(next)) == irloom::endOfFile; };
    isAtEnd = irloom::takeUntil(*from, irloom::unlimited, count, isRefused, [](char) {}) == irloom::endOfFile;
    return count;
}

} // namespace std
