#pragma once

#include "model/core/Id.h"

#include <QColor>
#include <QStringList>

#include <map>
#include <vector>

namespace irloom {

struct Tag {
    QString text;
    QColor ink;
    friend bool operator==(const Tag&, const Tag&) = default;
};

/// A labelled list across a block, such as `live in  %i %n`.
struct Note {
    QString label;
    QColor ink;
    QStringList items;
    /// How many more there are than `items` holds.
    qsizetype omitted = 0;
    /// What is said if there are none.
    QString otherwise;
    friend bool operator==(const Note&, const Note&) = default;
};

/// What a block makes room for beside its code, so that none of it covers any.
struct BlockNotes {
    /// After its name. A collapsed block shows only these.
    std::vector<Tag> tags;
    std::vector<Note> above;
    std::vector<Note> below;
    /// At the right end of a line.
    std::map<InstructionId, Tag> beside;
    /// The width kept free along the right side, for a Figure.
    double gutter = 0;
    friend bool operator==(const BlockNotes&, const BlockNotes&) = default;
};

} // namespace irloom
