#include "model/core/Numbering.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

namespace irloom {

Numbering::Numbering(llvm::Module& module) : m_module(module) {}

Numbering::~Numbering() = default;

void Numbering::setNodes(std::map<unsigned, llvm::TrackingMDNodeRef> nodes) {
    m_nodes = std::move(nodes);
    m_firstNewNode = m_nodes.empty() ? 0 : m_nodes.rbegin()->first + 1;
}

void Numbering::indexNodes() {
    if (!m_nodeNumbers.empty())
        return;
    m_nodeNumbers.reserve(m_nodes.size());
    for (const auto& [number, node] : m_nodes)
        m_nodeNumbers.try_emplace(node.get(), number);
}

bool Numbering::hasNumber(const llvm::MDNode& node) {
    indexNodes();
    return m_nodeNumbers.contains(&node);
}

unsigned Numbering::numberOf(const llvm::MDNode& node) {
    indexNodes();
    const auto [entry, isNew] = m_nodeNumbers.try_emplace(&node, m_nodes.empty() ? 0 : m_nodes.rbegin()->first + 1);
    if (isNew)
        m_nodes[entry->second].reset(const_cast<llvm::MDNode*>(&node));
    return entry->second;
}

const llvm::MDNode* Numbering::node(unsigned number) const {
    const auto found = m_nodes.find(number);
    return found == m_nodes.end() ? nullptr : found->second.get();
}

void Numbering::setAttributeGroups(const std::map<unsigned, llvm::AttributeSet>& groups, unsigned firstFree) {
    for (const auto& [number, attributes] : groups)
        m_groupNumbers.try_emplace(attributes, number);
    m_firstNewGroup = m_nextGroup = firstFree;
}

unsigned Numbering::numberOf(llvm::AttributeSet attributes) {
    const auto [entry, isNew] = m_groupNumbers.try_emplace(attributes, m_nextGroup);
    m_nextGroup += isNew ? 1 : 0;
    return entry->second;
}

llvm::AttributeSet Numbering::attributeGroup(unsigned number) const {
    const auto found = llvm::find_if(m_groupNumbers, [number](const auto& entry) { return entry.second == number; });
    return found == m_groupNumbers.end() ? llvm::AttributeSet() : found->first;
}

llvm::ModuleSlotTracker& Numbering::tracker() {
    if (m_tracker)
        return *m_tracker;
    m_tracker = std::make_unique<llvm::ModuleSlotTracker>(&m_module);
    // What nothing uses must have a slot too, or a location in it would be printed in its place.
    m_tracker->setProcessHook([this](llvm::AbstractSlotTrackerStorage* slots, const llvm::Module*, bool) {
        for (const auto& [number, node] : m_nodes) {
            if (node)
                slots->createMetadataSlot(node.get());
        }
    });
    // Asking for one number makes it walk the module.
    llvm::MDNode::get(m_module.getContext(), {})->printAsOperand(llvm::nulls(), *m_tracker);
    llvm::ModuleSlotTracker::MachineMDNodeListType slots;
    m_tracker->collectMDNodes(slots, 0, std::numeric_limits<unsigned>::max());
    m_slotNodes.resize(slots.size());
    for (const auto& [slot, node] : slots)
        m_slotNodes[slot] = node;
    for (const llvm::GlobalValue& global : llvm::concat<const llvm::GlobalValue>(
             m_module.globals(), m_module.aliases(), m_module.ifuncs(), m_module.functions())) {
        if (!global.hasName())
            m_slotGlobals.push_back(&global);
    }
    return *m_tracker;
}

void Numbering::prepare() {
    tracker();
    indexNodes();
}

void Numbering::forgetSlots() {
    m_tracker.reset();
    lastPrinting.reset();
    m_slotGlobals.clear();
    m_nodeNumbers.clear();
}

llvm::Module& Numbering::emptyModule() {
    if (!m_emptyModule)
        m_emptyModule = std::make_unique<llvm::Module>("", m_module.getContext());
    if (m_emptyModule->getDataLayoutStr() != m_module.getDataLayoutStr())
        m_emptyModule->setDataLayout(m_module.getDataLayout());
    return *m_emptyModule;
}

} // namespace irloom
