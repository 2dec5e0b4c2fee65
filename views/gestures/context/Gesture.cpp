#include "views/gestures/context/Gesture.h"

#include "model/document/Document.h"

namespace irloom {

Prospect Gesture::propose(const Edit& edit, const QString& hint) const {
    if (const std::optional<QString> refusal = m_context.document().whyNot(edit))
        return {.refusal = *refusal};
    return {.hint = hint, .commit = [&context = m_context, edit] { context.applyAndShow(edit); }};
}

} // namespace irloom
