#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace irloom::step {

/// An array of bytes that starts as zeros, takes room only where it is written, and can be saved cheaply: images
/// share the pages that did not change between them. Whoever writes must `touch`.
class Pages {
    static constexpr unsigned pageBits = 12;
    static constexpr std::size_t pageSize = 1 << pageBits;
    static constexpr std::size_t pagesInGroup = 256;
    struct Page;
    /// Null stands for zeros, here and for a whole group.
    using Group = std::array<std::shared_ptr<const Page>, pagesInGroup>;

public:
    using Image = std::vector<std::shared_ptr<const Group>>;

    /// What all images hold together.
    static std::size_t bytesInImages() { return s_bytesInImages; }

    template <class T = std::uint8_t>
    T* data() const {
        return reinterpret_cast<T*>(m_data.get());
    }
    /// It may move the data. False if the system has no room.
    [[nodiscard]] bool grow(std::size_t size);

    void touch(std::size_t offset) { m_changes[offset >> pageBits] = Change::Written; }
    void touch(std::size_t offset, std::size_t size) {
        for (std::size_t page = offset >> pageBits; page << pageBits < offset + size; ++page)
            m_changes[page] = Change::Written;
    }
    void fill(std::size_t offset, std::uint8_t byte, std::size_t size);
    void move(std::size_t to, std::size_t from, std::size_t size);

    Image save();
    void restore(const Image& image);

private:
    enum class Change : std::uint8_t { None, Written, Zeroed };
    struct Unmap {
        std::size_t size;
        void operator()(std::uint8_t* data) const;
    };

    bool hasChangesIn(std::size_t group) const;
    std::shared_ptr<const Page> savePage(std::size_t page, const std::shared_ptr<const Page>& former) const;

    static inline std::size_t s_bytesInImages = 0;

    std::unique_ptr<std::uint8_t, Unmap> m_data{nullptr, Unmap{0}};
    /// For each page, what became of it since `m_base`.
    std::vector<Change> m_changes;
    Image m_base;
};

} // namespace irloom::step
