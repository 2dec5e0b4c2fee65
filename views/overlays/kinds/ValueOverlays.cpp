#include "model/analysis/Liveness.h"
#include "model/core/Names.h"
#include "views/overlays/figures/UseFigure.h"
#include "views/overlays/kinds/Sketch.h"

namespace irloom {
namespace {

constexpr qsizetype lowBitsShown = 4;

Note liveNote(const QString& label, QColor ink, const llvm::BitVector& live, const QStringList& names) {
    Note note{.label = label, .ink = ink, .otherwise = Sketch::tr("nothing")};
    for (int bit = live.find_first(); bit >= 0 && note.items.size() < Sketch::mostItems;
         bit = live.find_next(static_cast<unsigned>(bit)))
        note.items << names[bit];
    note.omitted = live.count() - note.items.size();
    return note;
}

QString textOf(const Interval& interval) {
    return QString("[%1, %2]").arg(interval.least.c_str(), interval.greatest.c_str());
}

/// The one thing most worth saying beside a line, if there is any.
QString summaryOf(const IntegerFacts& facts) {
    const QString bits = QString::fromStdString(facts.bits);
    if (bits.size() == 1 && bits != "?")
        return bits == "1" ? "= true" : "= false";
    if (!bits.contains('?'))
        return "= " + QString::fromStdString(facts.asSigned.least);
    QStringList parts;
    if (facts.asSigned.isNarrowed)
        parts << textOf(facts.asSigned);
    else if (facts.asUnsigned.isNarrowed)
        parts << Sketch::tr("unsigned %1").arg(textOf(facts.asUnsigned));
    // Known high bits show in the range. Low ones do not, and where only they are known the range says nothing.
    if (!bits.endsWith('?') && bits.startsWith('?') && bits.at(1) == '?')
        parts.clear();
    if (!bits.endsWith('?'))
        parts << (bits.size() > lowBitsShown ? "…" : "") + bits.right(lowBitsShown);
    return parts.join(' ');
}

/// In bytes, and four of those to a row.
QString groupedBits(const std::string& bits) {
    QString text;
    for (const auto [index, digit] : llvm::enumerate(bits)) {
        if (const std::size_t left = bits.size() - index; index > 0 && left % 8 == 0)
            text += left % 32 == 0 ? "\n          " : " ";
        text += digit;
    }
    return text;
}

QString cardOf(const QString& name, const IntegerFacts& facts) {
    const auto range = [](const Interval& each) { return each.isNarrowed ? textOf(each) : Sketch::tr("any"); };
    return Sketch::tr("i%1 %2\nbits      %3\nsigned    %4\nunsigned  %5")
        .arg(QString::number(facts.bits.size()), name, groupedBits(facts.bits), range(facts.asSigned),
             range(facts.asUnsigned));
}

QString aboutRanges(const Findings& findings, bool hasSummaries) {
    if (!findings.excuse.isEmpty())
        return Sketch::tr("unknown: %1").arg(findings.excuse);
    if (findings.integers.empty())
        return findings.isStale ? Sketch::tr("being worked out…") : Sketch::tr("this function has no integers");
    return hasSummaries ? Sketch::tr("[least, greatest] …low bits; point at a value for more")
                        : Sketch::tr("nothing is known of any result");
}

} // namespace

void drawLiveness(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.liveness;
    const Liveness live = liveness(sketch.graph);
    const LocalNames nameOf(sketch.graph.function());
    QStringList names;
    for (const llvm::Value* value : live.values)
        names << QString::fromStdString(nameOf(*value));
    for (BlockIndex block = 0; block < sketch.graph.size(); ++block) {
        sketch.notesOn(block).above.push_back(liveNote(Sketch::tr("live in"), ink, live.in[block], names));
        std::vector<Note>& below = sketch.notesOn(block).below;
        below.insert(below.begin(), liveNote(Sketch::tr("live out"), ink, live.out[block], names));
    }
    const bool isEmpty =
        std::ranges::all_of(live.in, &llvm::BitVector::none) && std::ranges::all_of(live.out, &llvm::BitVector::none);
    sketch.explain({Sketch::tr("Liveness"), ink,
                    isEmpty ? Sketch::tr("no value is live into or out of any block")
                            : Sketch::tr("a phi uses its operand at the end of the predecessor")});
}

void drawUses(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.defUse;
    const auto& figure = sketch.add<UseFigure>(sketch.listing, ink);
    for (const BlockListing& block : sketch.listing.blocks)
        sketch.decoration.notes[block.id].gutter = figure.gutterOf(block.id);
    const QString about = figure.showsAll() ? Sketch::tr("from a result to its uses")
                                            : Sketch::tr("point at a value for its long arrows");
    sketch.explain({Sketch::tr("Def-use"), ink, figure.isEmpty() ? Sketch::tr("no result is used") : about,
                    arrowSign(QPen(ink, 1))});
}

void drawRanges(Sketch& sketch) {
    const Findings& findings = sketch.findings;
    const QColor ink = sketch.theme.analysis.range;
    const LocalNames nameOf(sketch.graph.function());
    bool hasSummaries = false;
    for (const auto& [id, facts] : findings.integers) {
        const llvm::Value* value = sketch.snapshot.find(id);
        if (value && !findings.isStale)
            sketch.decoration.cards[id] = cardOf(QString::fromStdString(nameOf(*value)), facts);
        const auto* instruction = llvm::dyn_cast_or_null<llvm::Instruction>(value);
        if (const QString summary = summaryOf(facts); instruction && !summary.isEmpty()) {
            BlockNotes& notes = sketch.decoration.notes[sketch.snapshot.idOf(instruction->getParent())];
            notes.beside[id.as<InstructionId>()] = {summary, findings.isStale ? sketch.theme.faintText : ink};
            hasSummaries = true;
        }
    }
    sketch.explain({Sketch::tr("Known bits and ranges"), ink, aboutRanges(findings, hasSummaries)});
}

} // namespace irloom
