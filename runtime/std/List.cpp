#include <list>

namespace irloom {
namespace {

using ListNode = std::__detail::_List_node_base;

void join(ListNode* first, ListNode* second) {
    first->_M_next = second;
    second->_M_prev = first;
}

/// Gives `head` the elements that `former`, as it was, had around `formerPlace`.
void takeElements(ListNode& head, const ListNode& former, const ListNode* formerPlace) {
    const bool isEmpty = former._M_next == formerPlace;
    join(&head, isEmpty ? &head : former._M_next);
    join(isEmpty ? &head : former._M_prev, &head);
}

} // namespace
} // namespace irloom

namespace std::__detail {

void _List_node_base::_M_hook(_List_node_base* position) noexcept {
    irloom::join(position->_M_prev, this);
    irloom::join(this, position);
}

void _List_node_base::_M_unhook() noexcept {
    irloom::join(_M_prev, _M_next);
}

void _List_node_base::_M_transfer(_List_node_base* first, _List_node_base* end) noexcept {
    if (this == end)
        return;
    _List_node_base* last = end->_M_prev;
    irloom::join(first->_M_prev, end);
    irloom::join(_M_prev, first);
    irloom::join(last, this);
}

void _List_node_base::_M_reverse() noexcept {
    _List_node_base* node = this;
    do {
        std::swap(node->_M_next, node->_M_prev);
        node = node->_M_next;
    } while (node != this);
}

void _List_node_base::swap(_List_node_base& first, _List_node_base& second) noexcept {
    const _List_node_base formerFirst = first;
    const _List_node_base formerSecond = second;
    irloom::takeElements(first, formerSecond, &second);
    irloom::takeElements(second, formerFirst, &first);
}

} // namespace std::__detail
