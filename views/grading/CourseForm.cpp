#include "views/grading/CourseForm.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace irloom {

namespace {

constexpr QChar pathSeparator = u';';

QString typedPath(const QString& typed) {
    QString path = typed.trimmed();
    if (path == "~" || path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    return path.isEmpty() ? path : QDir::current().absoluteFilePath(path);
}

} // namespace

CourseForm::CourseForm(const Course& course) : m_kind(course.kind) {
    (new QGridLayout(this))->setContentsMargins({});
    if (m_kind == Course::Kind::Tests) {
        m_folder = addField("courseFolder", tr("&Programs"),
                            tr("The folder of the .ll or .bc files that the compiler writes"), Choice::Folder);
        m_standard = addField("courseStandard", tr("&Tests"),
                              tr("The folder of NAME.in, NAME.out and NAME.exit, unless they lie beside the programs"),
                              Choice::Folder);
        m_linked = addField("courseLinked", tr("&Link with"),
                            tr("A runtime in IR, C or C++. Put ; between several files"), Choice::Linked);
        m_linked->setText(course.linked.join(pathSeparator));
    } else {
        m_standard =
            addField("courseStandard", tr("&Exercise"), tr("Your own copy, with all its goals"), Choice::Exercise);
        m_folder = addField("courseFolder", tr("&Submissions"),
                            tr("A folder with a .ll or .bc file, or a subfolder, for each student"), Choice::Folder);
    }
    m_folder->setText(course.folder);
    m_standard->setText(course.standard);
}

Course CourseForm::course() const {
    Course course{m_kind, typedPath(m_folder->text()), typedPath(m_standard->text())};
    if (m_linked)
        std::ranges::transform(m_linked->text().split(pathSeparator), std::back_inserter(course.linked), typedPath);
    course.linked.removeAll(QString());
    return course;
}

QLineEdit* CourseForm::addField(const QString& name, const QString& label, const QString& hint, Choice choice) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(QString(label).remove('&'));
    field->setPlaceholderText(hint);
    field->setToolTip(hint);
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (!field->isModified())
            return;
        field->setModified(false);
        Q_EMIT changed();
    });
    auto* caption = new QLabel(label);
    caption->setBuddy(field);
    auto* button = new QPushButton(tr("Choose…"));
    button->setObjectName(name + "Button");
    button->setToolTip(hint);
    connect(button, &QPushButton::clicked, this, [this, field, choice] { browse(*field, choice); });

    auto& grid = static_cast<QGridLayout&>(*layout());
    const int row = grid.rowCount();
    grid.addWidget(caption, row, 0);
    grid.addWidget(field, row, 1);
    grid.addWidget(button, row, 2);
    return field;
}

void CourseForm::browse(QLineEdit& field, Choice choice) {
    const QString near = field.text().isEmpty() ? m_folder->text() + pathSeparator + m_standard->text() : field.text();
    const QString start = typedPath(near.section(pathSeparator, 0, 0, QString::SectionSkipEmpty));
    auto* dialog = new QFileDialog(this, field.accessibleName(), start.isEmpty() ? start : QFileInfo(start).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (choice == Choice::Folder) {
        dialog->setFileMode(QFileDialog::Directory);
    } else if (choice == Choice::Exercise) {
        dialog->setFileMode(QFileDialog::ExistingFile);
        dialog->setNameFilter(tr("LLVM IR (*.ll);;All files (*)"));
    } else {
        dialog->setFileMode(QFileDialog::ExistingFiles);
        dialog->setNameFilter(tr("LLVM IR, C and C++ (*.ll *.bc *.c *.cpp *.cc *.cxx);;All files (*)"));
    }
    connect(dialog, &QFileDialog::filesSelected, this, [this, &field](const QStringList& paths) {
        field.setText(paths.join(pathSeparator));
        Q_EMIT changed();
    });
    dialog->open();
}

} // namespace irloom
