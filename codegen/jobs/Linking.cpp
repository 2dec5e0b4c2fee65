#include "codegen/jobs/Linking.h"

#include <QFileInfo>
#include <QStringList>

#include <algorithm>

namespace irloom {

bool isCompiledByClang(const QString& path) {
    return QStringList{"c", "cpp", "cc", "cxx", "c++"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

std::size_t Linking::size() const {
    std::size_t bytes = 0;
    for (const Unit& unit : units)
        bytes += unit.source.size();
    return bytes;
}

ProgramLines::ProgramLines(const std::string& source, const Linking& linking) {
    const std::string* before = &source;
    for (const Unit& unit : linking.units) {
        const auto lineEnds = std::ranges::count_if(*before, [](char each) { return each == '\n' || each == '\r'; });
        m_starts.push_back(m_starts.back() + static_cast<unsigned>(lineEnds) + 2);
        before = &unit.source;
    }
}

UnitLocation ProgramLines::split(Location location) const {
    const auto start = std::ranges::upper_bound(m_starts, location.line) - 1;
    return {static_cast<std::size_t>(start - m_starts.begin()), {location.line - *start, location.column}};
}

} // namespace irloom
