#include "codegen/worker/step/machine/Console.h"

#include "codegen/worker/step/machine/Stop.h"

namespace irloom::step {

llvm::StringRef Console::input(std::size_t position, std::size_t least) {
    while (!m_inputHasEnded && m_input.size() <= position + least) {
        if (m_input.size() > mostInput)
            passLimit(sentence("The input passed the stepper's limit of {0} MB.", mostInput >> 20));
        const std::string more = source ? source() : "";
        m_input += more;
        m_inputHasEnded = more.empty();
    }
    return llvm::StringRef(m_input).substr(position);
}

void Console::print(std::size_t& position, llvm::StringRef bytes, int descriptor) {
    position += bytes.size();
    if (position <= m_printed)
        return;
    m_printed = position;
    m_output += bytes.take_front(mostKeptOutput - m_output.size());
    if (sink)
        sink(bytes, descriptor);
}

bool Console::hostHas(const std::string& path) {
    const auto [entry, isNew] = m_hostFiles.try_emplace(path);
    if (isNew)
        entry->second = lookForFile && lookForFile(path);
    return entry->second;
}

} // namespace irloom::step
