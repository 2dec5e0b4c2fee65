#pragma once

#include "model/listing/Markup.h"

namespace irloom {

/// Hides the attributes of a call or a signature.
void foldAttributes(std::vector<MarkedToken>& tokens);
/// Hides each `!kind !node` of an instruction or a signature.
void foldAttachments(std::vector<MarkedToken>& tokens);

/// Gives mangled names their brief source names, also in the labels that inlining makes of them.
void foldMangling(std::vector<MarkedToken>& tokens);
/// The same for the heading of a block.
QString foldedLabel(const QString& label);

} // namespace irloom
