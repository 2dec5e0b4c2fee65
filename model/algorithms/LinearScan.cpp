#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Allocation.h"

#include <llvm/IR/Instructions.h>

#include <numeric>
#include <set>

namespace irloom::algorithms {

namespace {

enum ScanLine : std::uint8_t { DrawIntervals, TakeInterval, Expire, TakeRegister, SpillLast };

/// The instruction at position n of the text reads at 2n and writes at 2n + 1, so a result can reuse the register of an
/// operand.
void measureIntervals(Recorder& trace, const Allocation& values) {
    std::vector<Diagram::Node>& intervals = trace.diagram().nodes;
    for (NodeIndex node = 0; node < values.size(); ++node)
        intervals[node].start = llvm::isa<llvm::Argument>(values.value(node)) ? 0 : ~0U;
    const auto cover = [&](std::optional<NodeIndex> node, unsigned point) {
        if (node) {
            intervals[*node].start = std::min(intervals[*node].start, point);
            intervals[*node].end = std::max(intervals[*node].end, point);
        }
    };
    unsigned point = 0;
    for (BlockIndex block = 0; block < trace.graph().size() && !trace.isFull(); ++block) {
        const unsigned top = point;
        for (const NodeIndex node : values.liveIn(block))
            cover(node, top);
        for (const llvm::Instruction& instruction : *trace.block(block)) {
            const bool isPhi = llvm::isa<llvm::PHINode>(instruction);
            if (!isPhi)
                for (const llvm::Value* operand : instruction.operand_values())
                    cover(values.nodeOf(operand), point);
            cover(values.nodeOf(&instruction), isPhi ? top : point + 1);
            point += 2;
        }
        for (const NodeIndex node : values.liveOut(block))
            cover(node, point - 1);
    }
}

/// Poletto and Sarkar's allocator.
llvm::Error scanLinearly(Recorder& trace, const Settings& settings) {
    Allocation values(trace, Diagram::Kind::Intervals);
    measureIntervals(trace, values);
    const std::vector<Diagram::Node>& intervals = trace.diagram().nodes;
    std::vector<NodeIndex> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](NodeIndex node) { return std::pair(intervals[node].start, node); });

    const RowIndex activeRow = trace.list("Active", Table::Shape::Queue);
    const RowIndex freeRow = trace.list("Free", Table::Shape::Queue);
    std::set<std::pair<unsigned, NodeIndex>> active; // By their ends.
    std::set<unsigned> free;
    for (unsigned number = 0; number < settings.registers; ++number)
        free.insert(number);
    const auto showState = [&] {
        std::vector<Word> words;
        for (const auto& [end, node] : active)
            words.push_back(trace.word(sentence("{0}:r{1}", values.name(node), *values.registerOf(node))));
        trace.assign(activeRow, words);
        words.clear();
        for (const unsigned number : free)
            words.push_back(trace.word(sentence("r{0}", number)));
        trace.assign(freeRow, words);
    };
    showState();
    trace.say(DrawIntervals, nullptr,
              "With the blocks in the order of the text, each value has one interval, from where it is first live to "
              "where it last is.");

    for (const NodeIndex node : order) {
        const auto say = [&](ScanLine line, const char* pattern, const std::string& other) {
            showState();
            trace.focus(node);
            trace.say(line, values.value(node), pattern, values.name(node), other);
        };
        std::vector<std::string> expired;
        for (; !active.empty() && active.begin()->first < intervals[node].start; active.erase(active.begin())) {
            free.insert(*values.registerOf(active.begin()->second));
            expired.push_back(values.name(active.begin()->second));
            trace.light(values.value(active.begin()->second));
        }
        if (!expired.empty())
            say(Expire, "What ends before {0} starts gives its register back: {1}.", listed(expired));

        if (!free.empty()) {
            values.give(node, free.extract(free.begin()).value());
            active.emplace(intervals[node].end, node);
            say(TakeRegister, "r{1} is free, so {0} takes it.", std::to_string(*values.registerOf(node)));
        } else if (const auto [end, last] = *active.rbegin(); end > intervals[node].end) {
            values.give(node, *values.registerOf(last));
            values.spill(last);
            active.erase({end, last});
            active.emplace(intervals[node].end, node);
            trace.light(values.value(last));
            say(SpillLast, "No register is free, and {1} ends last, so it is spilled and {0} takes its register.",
                values.name(last));
        } else {
            values.spill(node);
            say(SpillLast, "No register is free, and no active interval ends after {0}, so {0} is spilled.", "");
        }
    }
    values.finish(TakeInterval);
    return llvm::Error::success();
}

} // namespace

const Algorithm linearScan{"linear-scan",
                           "Register allocation by linear scan",
                           Algorithm::Family::Allocation,
                           {{"give each value one interval"},
                            {"for each interval, in order of its start:"},
                            {"  free the registers of those that ended", "Which intervals end before {0} starts?"},
                            {"  if a register is free, take it", "Which register does {0} get?"},
                            {"  otherwise spill the one that ends last", "Which register does {0} get?"}},
                           scanLinearly};

} // namespace irloom::algorithms
