#include "views/passes/AddOnsBox.h"

#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace irloom {

AddOnsBox::AddOnsBox(PassAddOns& addOns, const PassActions& actions, const Theme& theme)
    : m_addOns(addOns), m_pluginRow(new QWidget), m_plugins(plainLabel({})), m_options(new QLineEdit) {
    m_plugins->setObjectName("plugins");
    m_plugins->setMinimumWidth(1);
    m_options->setObjectName("passOptions");
    m_options->setAccessibleName(tr("LLVM's options"));
    m_options->setToolTip(tr("Options as opt takes them, with blanks between"));
    m_options->setPlaceholderText("-inline-threshold=0");
    m_options->setFont(theme.codeFont);
    auto* row = new QHBoxLayout(m_pluginRow);
    row->setContentsMargins({});
    row->addWidget(m_plugins, 1);
    row->addWidget(buttonFor(actions.unloadPlugins()));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(m_options);
    column->addWidget(m_pluginRow);
    m_options->hide();
    connect(m_options, &QLineEdit::textChanged, &addOns, &PassAddOns::setOptions);
    connect(m_options, &QLineEdit::returnPressed, this, &AddOnsBox::optionsEntered);
    connect(&actions.typeOptions(), &QAction::triggered, this, [this] {
        Q_EMIT wanted();
        m_options->show();
        m_options->setFocus();
    });
    connect(&actions.loadPlugin(), &QAction::triggered, this, &AddOnsBox::askForPlugin);
    connect(&addOns, &PassAddOns::changed, this, &AddOnsBox::refresh);
    refresh();
}

void AddOnsBox::askForPlugin() {
    auto* dialog =
        new QFileDialog(window(), tr("Load a Pass Plugin"), {}, tr("Shared libraries (*.so);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_addOns.load(path);
        Q_EMIT wanted();
    });
    dialog->open();
}

void AddOnsBox::refresh() {
    constexpr int longestText = 300;
    QStringList files;
    for (const std::string& plugin : m_addOns.extras().plugins)
        files << QFileInfo(QString::fromStdString(plugin)).fileName();
    QStringList passes;
    for (const PluginPass& pass : m_addOns.pluginPasses())
        passes << QString::fromStdString(pass.name);
    const QString complaint = QString::fromStdString(m_addOns.complaint());
    const QString summary = passes.isEmpty() ? files.join(", ") : tr("%1: %2").arg(files.join(", "), passes.join(", "));
    m_plugins->setText((complaint.isEmpty() ? summary : complaint).left(longestText));
    setStyleRole(m_plugins, complaint.isEmpty() ? StyleRole::Muted : StyleRole::Error);
    m_pluginRow->setHidden(files.isEmpty());
}

} // namespace irloom
