#pragma once

#include <QString>

#include <functional>

class QPoint;
class QWidget;

namespace irloom {

class Document;

/// A line of IR, and a column in it. Nothing is pointed at if the line is empty.
struct PointedWord {
    QString line;
    qsizetype column = 0;
};

/// Makes resting the pointer on a word of the widget explain that word. The document may be null.
void explainWords(QWidget& widget, const Document* document, std::function<PointedWord(QPoint)> wordAt);

} // namespace irloom
