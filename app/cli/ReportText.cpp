#include "app/cli/ReportText.h"

#include "model/core/Refusal.h"
#include "model/listing/Demangle.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>

namespace irloom {
namespace {

using Table = std::vector<std::vector<std::string>>;
using llvm::json::Object;

/// A longer cell pushes the rest of its row along, and widens no other.
constexpr std::size_t widestColumn = 40;

void writeTable(llvm::raw_ostream& out, const Table& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table)
        for (auto [width, cell] : llvm::zip(widths, row))
            width = std::max(width, cell.size() <= widestColumn ? cell.size() : 0);
    for (const auto& row : table) {
        for (const auto [width, cell] : llvm::zip(widths, llvm::drop_end(row)))
            out << llvm::left_justify(cell, static_cast<unsigned>(width)) << "  ";
        out << row.back() << '\n';
    }
}

std::vector<std::string> valueNames(const FlowReport& report, const std::vector<unsigned>& values) {
    std::vector<std::string> names;
    for (const unsigned value : values)
        names.push_back(report.values[value]);
    return names;
}

class Tables {
public:
    explicit Tables(const FlowReport& report) : m_report(report) {}

    Table blocks() const {
        Table table{{"block", "idom", "ipdom", "frontier", "depth", "live in", "live out"}};
        for (const BlockReport& block : m_report.blocks)
            table.push_back({block.name, name(block.dominator), name(block.postDominator), names(block.frontier),
                             std::to_string(block.loopDepth), cell(valueNames(m_report, block.liveIn)),
                             cell(valueNames(m_report, block.liveOut))});
        return table;
    }

    Table loops(const Deductions& deductions) const {
        Table table{{"header", "depth", "trip count", "latches", "exiting", "exits", "blocks"}};
        for (const NaturalLoop& loop : m_report.loops)
            table.push_back({name(loop.header), std::to_string(loop.depth), deductions.tripCountOf(loop.header).text(),
                             names(loop.latches), names(loop.exiting), names(loop.exits), names(loop.blocks)});
        return table;
    }

    Table cycles() const {
        Table table{{"entries", "blocks"}};
        for (const IrreducibleCycle& cycle : m_report.cycles)
            table.push_back({names(cycle.entries), names(cycle.blocks)});
        return table;
    }

    Table criticalEdges() const {
        Table table{{"from", "to"}};
        for (const FlowEdge edge : m_report.criticalEdges)
            table.push_back({name(edge.from), name(edge.to)});
        return table;
    }

private:
    static std::string cell(llvm::ArrayRef<std::string> items) { return items.empty() ? "-" : llvm::join(items, " "); }
    std::string name(std::optional<BlockIndex> block) const { return block ? m_report.blocks[*block].name : "-"; }
    std::string names(const BlockSet& blocks) const {
        return cell(llvm::map_to_vector(blocks, [this](BlockIndex block) { return name(block); }));
    }

    const FlowReport& m_report;
};

void writeSection(llvm::raw_ostream& out, const std::string& noun, const Table& table) {
    if (table.size() == 1) {
        out << "\nNo " << noun << "s\n";
        return;
    }
    out << '\n' << counted(table.size() - 1, noun) << '\n';
    writeTable(out, table);
}

Object jsonOf(const BlockReport& block, const FlowReport& report) {
    return Object{{"name", block.name},
                  {"idom", block.dominator},
                  {"ipdom", block.postDominator},
                  {"frontier", block.frontier},
                  {"loop_depth", block.loopDepth},
                  {"live_in", valueNames(report, block.liveIn)},
                  {"live_out", valueNames(report, block.liveOut)}};
}

Object jsonOf(const NaturalLoop& loop, const TripCount& trips) {
    return Object{{"header", loop.header},     {"depth", loop.depth},         {"blocks", loop.blocks},
                  {"latches", loop.latches},   {"exiting", loop.exiting},     {"exits", loop.exits},
                  {"trip_count", trips.exact}, {"max_trip_count", trips.most}};
}

} // namespace

void writeTables(llvm::raw_ostream& out, const FlowReport& report, const Deductions& deductions) {
    const Tables tables(report);
    out << withSourceNames(QString::fromStdString(report.function)).toStdString() << '\n';
    writeSection(out, "block", tables.blocks());
    writeSection(out, "loop", tables.loops(deductions));
    writeSection(out, "irreducible cycle", tables.cycles());
    writeSection(out, "critical edge", tables.criticalEdges());
}

void writeJson(llvm::raw_ostream& out, const FlowReport& report, const Deductions& deductions) {
    llvm::json::OStream json(out);
    const auto writeEach = [&](llvm::StringRef key, const auto& items, const auto& describe) {
        json.attributeArray(key, [&] {
            for (const auto& item : items)
                json.value(describe(item));
        });
    };
    json.objectBegin();
    json.attribute("function", report.function);
    writeEach("blocks", report.blocks, [&](const BlockReport& block) { return jsonOf(block, report); });
    writeEach("loops", report.loops,
              [&](const NaturalLoop& loop) { return jsonOf(loop, deductions.tripCountOf(loop.header)); });
    writeEach("irreducible_cycles", report.cycles, [](const IrreducibleCycle& cycle) {
        return Object{{"entries", cycle.entries}, {"blocks", cycle.blocks}};
    });
    writeEach("critical_edges", report.criticalEdges, [](FlowEdge edge) {
        return Object{{"from", edge.from}, {"successor", edge.successor}, {"to", edge.to}};
    });
    json.objectEnd();
    out << '\n';
}

} // namespace irloom
