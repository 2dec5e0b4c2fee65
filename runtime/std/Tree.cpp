// The red-black tree of `map` and `set`, after chapter 13 of Cormen, Leiserson, Rivest and Stein.
// The header is the end. It is red, it and the root are each other's parent, and its children are the first and last
// nodes.

#include "runtime/Primitives.h"

#include <map>

namespace irloom {
namespace {

using TreeNode = std::_Rb_tree_node_base;
using std::_S_black;
using std::_S_red;

enum Side : bool { Left, Right };

Side operator!(Side side) {
    return side == Left ? Right : Left;
}

TreeNode*& child(TreeNode* node, Side side) {
    return side == Left ? node->_M_left : node->_M_right;
}

Side sideOf(const TreeNode* node, const TreeNode* parent) {
    return parent->_M_left == node ? Left : Right;
}

bool isRed(const TreeNode* node) {
    return node && node->_M_color == _S_red;
}

bool isHeader(const TreeNode* node) {
    return node->_M_color == _S_red && (!node->_M_parent || node->_M_parent->_M_parent == node);
}

TreeNode* outermost(TreeNode* node, Side side) {
    while (child(node, side))
        node = child(node, side);
    return node;
}

/// The next node towards one side, or the header if there is none.
[[gnu::always_inline]] inline TreeNode* neighbour(TreeNode* node, Side side) {
    if (child(node, side))
        return outermost(child(node, side), !side);
    while (node->_M_parent->_M_parent != node && child(node->_M_parent, side) == node)
        node = node->_M_parent;
    return node->_M_parent;
}

/// Hangs `replacement`, which may be null, where `node` hangs.
void transplant(TreeNode* node, TreeNode* replacement, TreeNode& header) {
    TreeNode* parent = node->_M_parent;
    (parent == &header ? header._M_parent : child(parent, sideOf(node, parent))) = replacement;
    if (replacement)
        replacement->_M_parent = parent;
}

void adopt(TreeNode* parent, Side side, TreeNode* node) {
    child(parent, side) = node;
    if (node)
        node->_M_parent = parent;
}

/// Moves `node` down towards `side`.
void rotate(TreeNode* node, Side side, TreeNode& header) {
    TreeNode* risen = child(node, !side);
    transplant(node, risen, header);
    adopt(node, !side, child(risen, side));
    adopt(risen, side, node);
}

void balanceAfterInsertion(TreeNode* node, TreeNode& header) {
    while (node != header._M_parent && isRed(node->_M_parent)) {
        TreeNode* parent = node->_M_parent;
        TreeNode* grandparent = parent->_M_parent;
        const Side side = sideOf(parent, grandparent);
        grandparent->_M_color = _S_red;
        if (TreeNode* uncle = child(grandparent, !side); isRed(uncle)) {
            parent->_M_color = uncle->_M_color = _S_black;
            node = grandparent;
            continue;
        }
        if (node == child(parent, !side))
            rotate(parent, side, header);
        child(grandparent, side)->_M_color = _S_black;
        rotate(grandparent, !side, header);
        break;
    }
    header._M_parent->_M_color = _S_black;
}

/// The paths through `node`, which may be null, lack one black node.
void balanceAfterRemoval(TreeNode* node, TreeNode* parent, TreeNode& header) {
    for (; parent != &header && !isRed(node); node = parent, parent = parent->_M_parent) {
        const Side side = sideOf(node, parent);
        if (TreeNode* sibling = child(parent, !side); isRed(sibling)) {
            std::swap(sibling->_M_color, parent->_M_color);
            rotate(parent, side, header);
        }
        TreeNode* sibling = child(parent, !side);
        if (!isRed(sibling->_M_left) && !isRed(sibling->_M_right)) {
            sibling->_M_color = _S_red;
            continue;
        }
        if (!isRed(child(sibling, !side))) {
            rotate(sibling, !side, header);
            sibling = sibling->_M_parent;
        }
        sibling->_M_color = parent->_M_color;
        parent->_M_color = child(sibling, !side)->_M_color = _S_black;
        return rotate(parent, side, header);
    }
    if (node)
        node->_M_color = _S_black;
}

} // namespace
} // namespace irloom

namespace std {

_Rb_tree_node_base* _Rb_tree_increment(_Rb_tree_node_base* node) noexcept {
    if (irloom::isHeader(node))
        __irloom_abort("An iterator moves on from the end of a map or set, which is undefined behaviour.");
    return irloom::neighbour(node, irloom::Right);
}

_Rb_tree_node_base* _Rb_tree_decrement(_Rb_tree_node_base* node) noexcept {
    _Rb_tree_node_base* previous = irloom::isHeader(node) ? node->_M_right : irloom::neighbour(node, irloom::Left);
    if (irloom::isHeader(previous))
        __irloom_abort("An iterator moves back from the start of a map or set, which is undefined behaviour.");
    return previous;
}

const _Rb_tree_node_base* _Rb_tree_increment(const _Rb_tree_node_base* node) noexcept {
    return _Rb_tree_increment(const_cast<_Rb_tree_node_base*>(node));
}

const _Rb_tree_node_base* _Rb_tree_decrement(const _Rb_tree_node_base* node) noexcept {
    return _Rb_tree_decrement(const_cast<_Rb_tree_node_base*>(node));
}

void _Rb_tree_insert_and_rebalance(bool toLeft, _Rb_tree_node_base* node, _Rb_tree_node_base* parent,
                                   _Rb_tree_node_base& header) noexcept {
    using namespace irloom;
    *node = {_S_red, parent, nullptr, nullptr};
    if (parent == &header) {
        header._M_parent = header._M_left = header._M_right = node;
    } else {
        const Side side = toLeft ? Left : Right;
        child(parent, side) = node;
        if (child(&header, side) == parent)
            child(&header, side) = node;
    }
    balanceAfterInsertion(node, header);
}

_Rb_tree_node_base* _Rb_tree_rebalance_for_erase(_Rb_tree_node_base* node, _Rb_tree_node_base& header) noexcept {
    using namespace irloom;
    if (node == &header)
        __irloom_abort("The program erases the end of a map or set, which is undefined behaviour.");
    if (node == header._M_left)
        header._M_left = neighbour(node, Right);
    if (node == header._M_right)
        header._M_right = neighbour(node, Left);

    // A node with two children gives its place and colour to its successor, whose own place is the one that goes.
    TreeNode* removed = node->_M_left && node->_M_right ? outermost(node->_M_right, Left) : node;
    TreeNode* orphan = removed->_M_left ? removed->_M_left : removed->_M_right;
    TreeNode* parent = removed->_M_parent == node ? removed : removed->_M_parent;
    const bool wasBlack = !isRed(removed);
    transplant(removed, orphan, header);
    if (removed != node) {
        transplant(node, removed, header);
        adopt(removed, Left, node->_M_left);
        adopt(removed, Right, node->_M_right);
        removed->_M_color = node->_M_color;
    }
    if (wasBlack)
        balanceAfterRemoval(orphan, parent, header);
    return node;
}

} // namespace std
