#pragma once

#include "views/theme/Theme.h"

#include <QWidget>

class QLabel;

namespace irloom {

class CodeView;

/// Generated code to read and copy, with a note under it; or a message in its place.
class GeneratedView : public QWidget {
public:
    enum class Language : std::uint8_t { Ir, Assembly, Cpp };

    /// Its parts are named `name` followed by "Code" and "Note".
    GeneratedView(const Theme& theme, Language language, const QString& name);

    CodeView& code() const { return *m_code; }

    void showCode(const QString& text, const QString& note = {});
    void showNote(const QString& note);
    void tell(const QString& message);
    void tellFailure(const QString& message);

private:
    CodeView* m_code;
    QLabel* m_note;
};

} // namespace irloom
