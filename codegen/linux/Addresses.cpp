#include "codegen/linux/Addresses.h"

#include <sys/mman.h>

namespace irloom::host {

void* growRegion(void* region, std::size_t formerSize, std::size_t size) {
    void* grown = region
                      ? mremap(region, formerSize, size, MREMAP_MAYMOVE)
                      : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return grown == MAP_FAILED ? nullptr : grown;
}

void releaseRegion(void* region, std::size_t size) {
    munmap(region, size);
}

void zeroPages(void* start, std::size_t size) {
    madvise(start, size, MADV_DONTNEED);
}

} // namespace irloom::host
