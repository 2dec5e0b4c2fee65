#include "codegen/worker/step/machine/Pages.h"

#include "codegen/linux/Addresses.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

namespace irloom::step {

struct Pages::Page {
    std::array<std::uint8_t, pageSize> bytes;

    explicit Page(const std::uint8_t* from) {
        std::memcpy(bytes.data(), from, pageSize);
        s_bytesInImages += pageSize;
    }
    Page(const Page&) = delete;
    ~Page() { s_bytesInImages -= pageSize; }
};

void Pages::Unmap::operator()(std::uint8_t* data) const {
    host::releaseRegion(data, size);
}

bool Pages::grow(std::size_t size) {
    const std::size_t former = m_data.get_deleter().size;
    if (size <= former)
        return true;
    size = llvm::alignTo(size + (size / 8), pageSize * pagesInGroup);
    void* data = host::growRegion(m_data.get(), former, size);
    if (!data)
        return false;
    std::ignore = m_data.release();
    m_data = {static_cast<std::uint8_t*>(data), Unmap{size}};
    m_changes.resize(size / pageSize);
    m_base.resize(m_changes.size() / pagesInGroup);
    return true;
}

void Pages::fill(std::size_t offset, std::uint8_t byte, std::size_t size) {
    constexpr std::size_t stretch = pageSize * pagesInGroup;
    if (byte != 0 || size < 2 * stretch) {
        std::memset(data() + offset, byte, size);
        return touch(offset, size);
    }
    const std::size_t first = llvm::alignTo(offset, stretch);
    const std::size_t last = llvm::alignDown(offset + size, stretch);
    host::zeroPages(data() + first, last - first);
    std::fill_n(&m_changes[first / pageSize], (last - first) / pageSize, Change::Zeroed);
    fill(offset, 0, first - offset);
    fill(last, 0, offset + size - last);
}

void Pages::move(std::size_t to, std::size_t from, std::size_t size) {
    std::memmove(data() + to, data() + from, size);
    touch(to, size);
}

bool Pages::hasChangesIn(std::size_t group) const {
    static constexpr std::array<Change, pagesInGroup> none{};
    return std::memcmp(&m_changes[group * pagesInGroup], none.data(), pagesInGroup) != 0;
}

std::shared_ptr<const Pages::Page> Pages::savePage(std::size_t page, const std::shared_ptr<const Page>& former) const {
    const std::uint8_t* bytes = data() + (page * pageSize);
    if (m_changes[page] == Change::Zeroed)
        return nullptr;
    if (m_changes[page] == Change::None || (former && std::memcmp(bytes, former->bytes.data(), pageSize) == 0))
        return former;
    const bool isUniform = std::memcmp(bytes, bytes + 1, pageSize - 1) == 0;
    if (isUniform && bytes[0] == 0xFF) {
        static const auto ones = std::make_shared<const Page>(bytes);
        return ones;
    }
    return isUniform && bytes[0] == 0 ? nullptr : std::make_shared<const Page>(bytes);
}

Pages::Image Pages::save() {
    for (std::size_t index = 0; index < m_base.size(); ++index) {
        if (!hasChangesIn(index))
            continue;
        auto group = m_base[index] ? std::make_shared<Group>(*m_base[index]) : std::make_shared<Group>();
        for (std::size_t page = 0; page < pagesInGroup; ++page)
            (*group)[page] = savePage((index * pagesInGroup) + page, (*group)[page]);
        std::fill_n(&m_changes[index * pagesInGroup], pagesInGroup, Change::None);
        m_base[index] = std::move(group);
    }
    return m_base;
}

void Pages::restore(const Image& image) {
    for (std::size_t index = 0; index < m_base.size(); ++index) {
        const std::shared_ptr<const Group> wanted = index < image.size() ? image[index] : nullptr;
        if (wanted == m_base[index] && !hasChangesIn(index))
            continue;
        for (std::size_t member = 0; member < pagesInGroup; ++member) {
            const std::size_t page = (index * pagesInGroup) + member;
            const Page* saved = wanted ? (*wanted)[member].get() : nullptr;
            const Change change = std::exchange(m_changes[page], Change::None);
            const Page* present = m_base[index] && change == Change::None ? (*m_base[index])[member].get() : nullptr;
            if (change != Change::Written && saved == present)
                continue;
            if (saved)
                std::memcpy(data() + (page * pageSize), saved->bytes.data(), pageSize);
            else
                std::memset(data() + (page * pageSize), 0, pageSize);
        }
        m_base[index] = wanted;
    }
}

} // namespace irloom::step
