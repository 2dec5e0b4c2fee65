#pragma once

#include "views/grading/Survey.h"

#include <QWidget>

class QLineEdit;

namespace irloom {

/// The fields that say what a table is of.
class CourseForm : public QWidget {
    Q_OBJECT

public:
    explicit CourseForm(const Course& course);

    Course course() const;

Q_SIGNALS:
    /// A field holds another path, and the user is done with it.
    void changed();

private:
    enum class Choice : std::uint8_t { Folder, Exercise, Linked };

    QLineEdit* addField(const QString& name, const QString& label, const QString& hint, Choice choice);
    void browse(QLineEdit& field, Choice choice);

    Course::Kind m_kind;
    QLineEdit* m_folder = nullptr;
    QLineEdit* m_standard = nullptr;
    /// Null but for tests.
    QLineEdit* m_linked = nullptr;
};

} // namespace irloom
