#pragma once

#include "views/canvas/decoration/BlockNotes.h"
#include "views/canvas/scene/CodePainter.h"

#include <span>

namespace irloom {

/// Notes wrapped to the width of a block, one under the other.
class NoteBands {
public:
    NoteBands() = default;
    NoteBands(std::span<const Note> notes, const CodePainter& code, double width);

    /// How wide a block should be for these notes. A long list wraps instead.
    static double widthFor(std::span<const Note> notes, const CodePainter& code);

    double height() const;
    void paint(QPainter& painter, const CodePainter& code, double top) const;
    /// The whole of the note at `y` from the top, if not all of it is shown.
    QString cutNoteAt(double y) const;

private:
    struct Band {
        Note note;
        QStringList rows;
        bool isCut = false;

        double height() const;
    };

    static Band wrap(const Note& note, qsizetype columns);

    std::vector<Band> m_bands;
    double m_width = 0;
};

double widthOf(std::span<const Tag> tags, const Theme& theme);
/// As pills in a row, which starts at the middle of the first one's left side.
void paintTags(QPainter& painter, std::span<const Tag> tags, QPointF start, const Theme& theme);

} // namespace irloom
