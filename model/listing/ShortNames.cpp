#include "model/listing/ShortNames.h"

#include "model/listing/Demangle.h"

#include <QRegularExpression>

namespace irloom {

namespace {

bool isInWord(QChar letter) {
    return letter.isLetterOrNumber() || letter == '_';
}

bool namesOperator(QStringView part) {
    constexpr qsizetype length = 8;
    return part.startsWith(u"operator") && (part.size() == length || !isInWord(part[length]));
}

int nestingAt(const QString& text, qsizetype index) {
    if (QStringView(u"<([{").contains(text[index]))
        return 1;
    const bool isArrow = text[index] == '>' && index > 0 && text[index - 1] == '-';
    return !isArrow && QStringView(u">)]}").contains(text[index]) ? -1 : 0;
}

/// `vector` of `vector<int>`.
QString withoutArguments(const QString& part) {
    if (namesOperator(part)) {
        static const QRegularExpression symbol(R"(^operator(<=>|<<?=?|[^\w <]+))");
        const QRegularExpressionMatch match = symbol.match(part);
        return match.hasMatch() ? match.captured() : part;
    }
    const qsizetype end =
        std::ranges::find_if(part, [](QChar each) { return each == '<' || each == '['; }) - part.begin();
    const QString name = end == 0 ? part : part.first(end);
    return name.endsWith("::") ? name.chopped(2) : name;
}

/// `(vector<…> const&)` of `(std::vector<int> const&)`.
QString briefParameters(const QString& parameters) {
    QString brief;
    int depth = 0;
    for (const QChar letter : parameters) {
        if (letter == '<' && depth++ == 0)
            brief += u"<…";
        depth -= letter == '>' && depth > 0 ? 1 : 0;
        if (depth == 0)
            brief += letter;
    }
    return brief.remove("std::");
}

QStringList spellingsOf(const SourceName& name) {
    const qsizetype start = name.full.indexOf(name.brief + '(');
    const QString parameters = start < 0 ? QString() : name.full.sliced(start + name.brief.size());
    const QString brief = briefParameters(parameters);
    const QStringList scopes = scopesOf(name.brief);
    QStringList bare;
    std::ranges::transform(scopes, std::back_inserter(bare), withoutArguments);
    const auto lastTwo = [](const QStringList& parts) {
        return parts.last(std::min<qsizetype>(2, parts.size())).join("::");
    };
    return {name.full,           name.brief + parameters, name.brief,      bare.join("::") + brief,
            lastTwo(scopes),     lastTwo(bare) + brief,   bare.join("::"), lastTwo(bare),
            bare.last() + brief, scopes.last(),           bare.last()};
}

QString cutTo(const QString& text, qsizetype columns) {
    return text.size() <= columns ? text : text.left(std::max<qsizetype>(1, columns - 1)) + u'…';
}

} // namespace

QStringList scopesOf(const QString& name) {
    QStringList scopes;
    qsizetype start = 0;
    int depth = 0;
    for (qsizetype index = 0; index < name.size() && !namesOperator(QStringView(name).sliced(start)); ++index) {
        depth += nestingAt(name, index);
        const QStringView rest = QStringView(name).sliced(index);
        // Rust writes the arguments of a generic function as `f::<T>`.
        if (depth == 0 && rest.startsWith(u"::") && (!rest.startsWith(u"::<") || rest.startsWith(u"::<impl "))) {
            scopes << name.sliced(start, index - start);
            start = ++index + 1;
        }
    }
    return scopes << name.sliced(start);
}

void ShortNames::setSymbols(llvm::ArrayRef<llvm::StringRef> symbols) {
    const llvm::StringMap<Spellings> known = std::exchange(m_spellings, {});
    m_namesakes.clear();
    for (const llvm::StringRef symbol : symbols) {
        Spellings spellings = known.lookup(symbol);
        if (const SourceName name = spellings.isEmpty() ? sourceNameOf(symbol) : SourceName(); !name.full.isEmpty())
            spellings = spellingsOf(name);
        if (!spellings.isEmpty())
            m_namesakes[spellings.last()].push_back(m_spellings[symbol] = spellings);
    }
}

std::optional<qsizetype> ShortNames::sharedStart(const Spellings& spellings, qsizetype rank) const {
    const QString& own = spellings[rank];
    qsizetype shared = 0;
    for (const Spellings& other : *m_namesakes.constFind(spellings.last())) {
        if (other.first() == spellings.first())
            continue;
        if (other[rank] == own)
            return std::nullopt;
        shared = std::max<qsizetype>(shared, std::ranges::mismatch(own, other[rank]).in1 - own.begin());
    }
    return shared;
}

qsizetype ShortNames::shortestRank(const Spellings& spellings) const {
    qsizetype best = 0;
    for (qsizetype rank = 1; rank < spellings.size(); ++rank) {
        if (spellings[rank].size() < spellings[best].size() && sharedStart(spellings, rank))
            best = rank;
    }
    return best;
}

QString ShortNames::shortest(llvm::StringRef symbol) const {
    const Spellings spellings = m_spellings.lookup(symbol);
    return spellings.value(shortestRank(spellings));
}

QString ShortNames::within(llvm::StringRef symbol, qsizetype columns) const {
    const Spellings spellings = m_spellings.lookup(symbol);
    if (spellings.isEmpty())
        return {};
    for (qsizetype rank = 0; rank < spellings.size(); ++rank) {
        if (spellings[rank].size() <= columns && sharedStart(spellings, rank))
            return spellings[rank];
    }
    const qsizetype rank = shortestRank(spellings);
    const QString& spelling = spellings[rank];
    const QString& own = spellings.last();
    qsizetype apart = sharedStart(spellings, rank).value_or(0);
    while (apart > 0 && isInWord(spelling[apart - 1]))
        --apart;
    const qsizetype ownStart =
        spelling.startsWith(own) && !spelling.contains("::" + own) ? 0 : spelling.lastIndexOf("::" + own);
    if (const qsizetype room = columns - own.size() - 2; apart < ownStart)
        return room < 2 ? cutTo(own, columns) : cutTo(spelling.sliced(apart, ownStart - apart), room) + "::" + own;
    return cutTo(ownStart == 0 && apart <= own.size() + 1 ? spelling : own + u'…' + spelling.sliced(apart), columns);
}

} // namespace irloom
