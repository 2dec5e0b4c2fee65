#include "runtime/std/Immortal.h"

#include <ext/stdio_sync_filebuf.h>

#include <cstdlib>
#include <istream>
#include <ostream>
#include <utility>

template class __gnu_cxx::stdio_sync_filebuf<char>;

namespace irloom {

Immortal<std::istream> standardInput asm("_ZSt3cin");
Immortal<std::ostream> standardOutput asm("_ZSt4cout");
Immortal<std::ostream> standardError asm("_ZSt4cerr");
Immortal<std::ostream> standardLog asm("_ZSt4clog");

namespace {

/// The program may have given them buffers of its own.
void flushStandardStreams() {
    try {
        (*standardOutput).flush();
        (*standardError).flush();
        (*standardLog).flush();
    } catch (...) {
        // A failure to write does not change how the program ends.
    }
}

} // namespace

/// Linking makes this the first constructor of a program that names one of the four.
extern "C" void __irloom_start_streams() {
    static Immortal<__gnu_cxx::stdio_sync_filebuf<char>> input, output, errors;
    std::ostream* out = standardOutput.make(output.make(stdout));
    standardInput.make(input.make(stdin))->tie(out);
    standardError.make(errors.make(stderr))->tie(out);
    (*standardError).setf(std::ios_base::unitbuf);
    standardLog.make(&*errors);
    std::atexit(flushStandardStreams);
}

} // namespace irloom

namespace std {

ios_base::Init::Init() = default;
ios_base::Init::~Init() = default;

/// The streams stay in step with stdio, as the standard allows.
bool ios_base::sync_with_stdio(bool wanted) {
    static bool isSynchronised = true;
    return exchange(isSynchronised, isSynchronised && wanted);
}

} // namespace std
