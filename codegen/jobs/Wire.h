#pragma once

#include <llvm/ADT/SmallString.h>

#include <QStringList>

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

/// Turns the values that pass between irloom and its worker into bytes and back. Both ends are of one build, so plain
/// data goes as it lies in memory. Any other struct lists its members in a `fieldsOf(T&)` that returns a `std::tie`.
namespace irloom::wire {

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

template <class T>
concept Record = !Plain<T> && requires(T& value) { fieldsOf(value); };

/// For a small value it allocates nothing.
class Writer {
public:
    template <Plain T>
    void write(const T& value) {
        m_bytes += llvm::StringRef(reinterpret_cast<const char*>(&value), sizeof value);
    }
    template <Record T>
    void write(const T& value) {
        std::apply([this](const auto&... fields) { (this->write(fields), ...); }, fieldsOf(const_cast<T&>(value)));
    }
    void write(const std::string& text) {
        write(text.size());
        m_bytes += text;
    }
    void write(const QString& text) { write(text.toStdString()); }
    void write(const QStringList& texts) { write(std::vector(texts.begin(), texts.end())); }

    template <class T>
    void write(const std::vector<T>& items) {
        write(items.size());
        for (const T& item : items)
            write(item);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value)
            write(*value);
    }

    std::string_view bytes() const { return m_bytes.str(); }

private:
    llvm::SmallString<256> m_bytes;
};

/// Checks every length, since the program being run shares the worker's memory and may have damaged the bytes.
class Reader {
public:
    explicit Reader(std::string_view bytes) : m_rest(bytes) {}

    template <Plain T>
    void read(T& value) {
        if (const std::string_view bytes = next(sizeof value); m_intact)
            std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    }
    template <Record T>
    void read(T& value) {
        std::apply([this](auto&... fields) { (this->read(fields), ...); }, fieldsOf(value));
    }
    void read(std::string& text) { text = next(nextValue<std::size_t>()); }
    void read(QString& text) { text = QString::fromStdString(nextValue<std::string>()); }

    void read(QStringList& texts) {
        const auto items = nextValue<std::vector<QString>>();
        texts = {items.begin(), items.end()};
    }

    template <class T>
    void read(std::vector<T>& items) {
        for (auto left = nextValue<std::size_t>(); left > 0 && m_intact; --left)
            read(items.emplace_back());
    }
    template <class T>
    void read(std::optional<T>& value) {
        value.reset();
        if (nextValue<bool>())
            read(value.emplace());
    }

    bool readExactlyAll() const { return m_intact && m_rest.empty(); }

private:
    std::string_view next(std::size_t size) {
        m_intact = m_intact && size <= m_rest.size();
        const std::string_view bytes = m_rest.substr(0, m_intact ? size : 0);
        m_rest.remove_prefix(bytes.size());
        return bytes;
    }
    template <class T>
    T nextValue() {
        T value{};
        read(value);
        return value;
    }

    std::string_view m_rest;
    bool m_intact = true;
};

template <class T>
std::string encode(const T& value) {
    Writer writer;
    writer.write(value);
    return std::string(writer.bytes());
}

template <class T>
std::optional<T> decode(std::string_view bytes) {
    Reader reader(bytes);
    T value{};
    reader.read(value);
    return reader.readExactlyAll() ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace irloom::wire
