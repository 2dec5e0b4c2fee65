#pragma once

#include "views/program/RunNotes.h"

#include <QListWidget>

namespace irloom {

/// A run's notes, each of which leads to its line.
class NoteList : public QListWidget {
    Q_OBJECT

public:
    explicit NoteList(const QString& name, QWidget* parent = nullptr);

    void showNotes(std::vector<RunNote> notes);
    /// Room for the first few.
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {}; }

Q_SIGNALS:
    void countChanged(int count);
    void chosen(const irloom::RunNote& note);

private:
    std::vector<RunNote> m_notes;
};

} // namespace irloom
