#include "views/editor/Editor.h"

#include "model/syntax/Rewrite.h"

namespace irloom {

namespace {

std::string withChanges(std::string text, std::vector<TextChange> changes) {
    syntax::Rewrite rewrite(std::move(text));
    rewrite.apply(std::move(changes));
    return rewrite.text();
}

} // namespace

Refusal refusalOf(llvm::Error error) {
    return error ? Refusal(QString::fromStdString(llvm::toString(std::move(error)))) : std::nullopt;
}

Editor::Editor(const Theme& theme, QObject* parent) : QObject(parent), m_theme(theme) {
    connect(&m_document, &Document::changed, this, [this] { m_repairTrial.reset(); });
    connect(&m_document, &Document::typed, this, [this] { m_repairTrial.reset(); });
}

Refusal Editor::apply(const Edit& edit) {
    return refusalOf(m_document.apply(edit).takeError());
}

Refusal Editor::applyAndReveal(const Edit& edit) {
    auto subject = m_document.apply(edit);
    if (subject && *subject)
        m_selection.reveal(*subject);
    return refusalOf(subject.takeError());
}

void Editor::repair(const Repair& repair) {
    if (m_document.hasUnreadText())
        report(tr("The text has changed since this problem was found. Try again in a moment."));
    else if (repair.edit)
        report(applyAndReveal(*repair.edit));
    else
        tryText(withChanges(m_document.text(), repair.changes), repair.title);
}

void Editor::tryText(std::string text, const std::string& label) {
    if (!m_document.trialReader())
        return m_document.replaceText(std::move(text), label);
    m_repairTrial = m_document.trialReader()->tryReading(text, [this, text, label](TrialResult tried) {
        if (tried.fatal)
            report(QString::fromStdString(tried.fatal->message));
        else // Copies, since the change destroys the trial and this callback with it.
            m_document.replaceText(text, std::string(label));
    });
}

void Editor::report(const Refusal& refusal) {
    if (refusal)
        Q_EMIT refused(*refusal);
}

} // namespace irloom
