#pragma once

namespace irloom {

/// A property of a text field that is no part of the document, so that Undo there is always the field's own.
inline constexpr const char* ownUndoProperty = "hasOwnUndo";

} // namespace irloom
