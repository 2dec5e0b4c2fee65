#pragma once

#include "model/listing/Listing.h"
#include "views/theme/Theme.h"

#include <QTextCharFormat>

namespace irloom {

QColor colourOf(TokenKind kind, const Theme& theme);
bool isBold(TokenKind kind);
/// The same colour and weight, for text documents.
QTextCharFormat formatOf(TokenKind kind, const Theme& theme);

} // namespace irloom
