#include "codegen/worker/passes/PluginWords.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>

namespace irloom {

namespace {

constexpr std::size_t mostWords = 100'000;
constexpr std::size_t longestWord = 64;
/// Pieces of one name lie within so many bytes of each other.
constexpr std::ptrdiff_t farthestPiece = 64;
constexpr int mostPieces = 4;

bool isInPiece(char each) {
    return llvm::isLower(each) || llvm::isDigit(each) || llvm::StringRef("-_<>").contains(each);
}

bool isInWord(char each) {
    return isInPiece(each) || llvm::isUpper(each) || each == '.';
}

std::vector<llvm::StringRef> runsIn(llvm::StringRef bytes, bool (*belongs)(char)) {
    std::vector<llvm::StringRef> runs;
    for (bytes = bytes.drop_until(belongs); !bytes.empty(); bytes = bytes.drop_while(belongs).drop_until(belongs))
        runs.push_back(bytes.take_while(belongs));
    return runs;
}

class WordFinder {
public:
    /// A linker keeps a string that ends another only once.
    void addStrings(llvm::StringRef bytes) {
        for (const llvm::StringRef run : runsIn(bytes, isInWord)) {
            for (llvm::StringRef end = run; !end.empty() && run.size() <= longestWord; end = end.drop_front())
                add(end);
        }
    }

    /// `widths` are those of the first piece of a name that has several. The later ones may overlap it.
    void addPieces(llvm::StringRef bytes, std::initializer_list<std::size_t> widths) {
        const std::vector<llvm::StringRef> runs = runsIn(bytes, isInPiece);
        for (const auto [index, run] : llvm::enumerate(runs)) {
            for (const std::size_t width : widths) {
                // A byte of the instruction before or after may look like a letter.
                for (std::size_t start = 0; start + width <= run.size() && start <= 1; ++start)
                    extend(run.substr(start, width).str(), llvm::ArrayRef(runs).drop_front(index), mostPieces);
            }
        }
    }

    std::set<std::string> words;

private:
    bool add(llvm::StringRef word) {
        return words.size() < mostWords && word.size() <= longestWord && words.insert(word.str()).second;
    }

    /// The word ends with the first of `runs`.
    void extend(const std::string& word, llvm::ArrayRef<llvm::StringRef> runs, int piecesLeft) {
        add(word);
        constexpr std::size_t mostNeighbours = 4;
        for (std::size_t next = 1; piecesLeft > 1 && next < runs.size() && next <= mostNeighbours; ++next) {
            if (words.size() >= mostWords || runs[next].begin() - runs.front().end() > farthestPiece)
                break;
            for (const llvm::StringRef piece : {runs[next], runs[next].drop_front(), runs[next].drop_back()}) {
                for (std::size_t shared = 0; shared < piece.size(); ++shared) {
                    if (llvm::StringRef(word).ends_with(piece.take_front(shared)))
                        extend(word + piece.drop_front(shared).str(), runs.drop_front(next), piecesLeft - 1);
                }
            }
        }
    }
};

} // namespace

std::set<std::string> wordsInLibrary(llvm::StringRef path) {
    const auto library = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(path));
    if (!library)
        return {};
    llvm::StringRef data;
    llvm::StringRef code;
    for (const llvm::object::SectionRef& section : library->getBinary()->sections()) {
        const std::optional<llvm::StringRef> name = llvm::expectedToOptional(section.getName());
        if (name == ".rodata" || name == ".text")
            (name == ".text" ? code : data) = llvm::expectedToOptional(section.getContents()).value_or("");
    }
    WordFinder finder;
    finder.addStrings(data);
    finder.addPieces(code, {8, 4});
    finder.addPieces(data, {16});
    return std::move(finder.words);
}

} // namespace irloom
