#pragma once

#include "codegen/client/Worker.h"
#include "views/theme/Theme.h"

#include <QPlainTextEdit>
#include <QStringDecoder>

#include <deque>

namespace irloom {

/// What a program prints, as it prints it. A flood is shown a piece at a time, so the window stays responsive.
class OutputView : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit OutputView(const Theme& theme, QWidget* parent = nullptr);

    void startAfresh();
    void addOutput(const QByteArray& bytes, Stream stream);
    /// A line of irloom's own.
    void addNote(const QString& note);

private:
    struct Piece {
        QString text;
        Ink ink;
    };

    /// Of the text on show.
    struct Stretch {
        int end;
        Ink ink;
    };

    void enqueue(const QString& text, Ink ink);
    void showNextPiece();
    void recolour();

    const Theme& m_theme;
    /// A character may be split between two pieces of a stream.
    QStringDecoder m_outputDecoder{QStringDecoder::Utf8};
    QStringDecoder m_errorDecoder{QStringDecoder::Utf8};
    std::deque<Piece> m_pending;
    std::vector<Stretch> m_stretches;
    qsizetype m_column = 0;
    QTimer m_pacer;
};

} // namespace irloom
