#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Attributes.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/TrackingMDRef.h>

#include <map>
#include <memory>
#include <vector>

namespace llvm {
class GlobalValue;
class StructType;
} // namespace llvm

namespace irloom {

struct LastPrinting;

/// The `!N`, `#N` and type numbers of the author's text, and how LLVM's printer numbers the same things. What has no
/// number yet gets the next free one when it is first asked for.
class Numbering {
public:
    explicit Numbering(llvm::Module& module);
    ~Numbering();

    void setNodes(std::map<unsigned, llvm::TrackingMDNodeRef> nodes);
    bool hasNumber(const llvm::MDNode& node);
    unsigned numberOf(const llvm::MDNode& node);
    const llvm::MDNode* node(unsigned number) const;

    /// `firstFree` is above every `#N` of the text, defined or not.
    void setAttributeGroups(const std::map<unsigned, llvm::AttributeSet>& groups, unsigned firstFree);
    unsigned numberOf(llvm::AttributeSet attributes);
    llvm::AttributeSet attributeGroup(unsigned number) const;

    /// Whether the `!N` or `#N` was made here, and so is defined in the text only once something there uses it.
    bool isNew(char sigil, unsigned number) const {
        return number >= (sigil == '#' ? m_firstNewGroup : m_firstNewNode);
    }

    std::map<unsigned, llvm::StructType*> unnamedStructs;

    /// What was last printed with these numbers, for as long as it would print the same.
    std::shared_ptr<LastPrinting> lastPrinting;

    /// Does now what the first printing would do.
    void prepare();
    /// It is shared because making one walks the whole module.
    llvm::ModuleSlotTracker& tracker();
    const llvm::MDNode* nodeInSlot(unsigned slot) const {
        return slot < m_slotNodes.size() ? m_slotNodes[slot] : nullptr;
    }
    const llvm::GlobalValue* globalInSlot(unsigned slot) const {
        return slot < m_slotGlobals.size() ? m_slotGlobals[slot] : nullptr;
    }
    /// For when unnamed globals have come or gone, or passes have run. Newer metadata alone does not call for it.
    void forgetSlots();

    /// A module with nothing in it. LLVM's printer walks all of a global's module, so globals are printed in here.
    llvm::Module& emptyModule();

private:
    void indexNodes();

    llvm::Module& m_module;
    std::map<unsigned, llvm::TrackingMDNodeRef> m_nodes;
    /// Filled when first needed.
    llvm::DenseMap<const llvm::MDNode*, unsigned> m_nodeNumbers;
    unsigned m_firstNewNode = 0;
    llvm::DenseMap<llvm::AttributeSet, unsigned> m_groupNumbers;
    unsigned m_firstNewGroup = 0;
    unsigned m_nextGroup = 0;

    std::unique_ptr<llvm::ModuleSlotTracker> m_tracker;
    std::vector<const llvm::MDNode*> m_slotNodes;
    std::vector<const llvm::GlobalValue*> m_slotGlobals;
    std::unique_ptr<llvm::Module> m_emptyModule;
};

} // namespace irloom
