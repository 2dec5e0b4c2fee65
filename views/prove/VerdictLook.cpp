#include "views/prove/VerdictLook.h"

#include <QObject>

namespace irloom {

QString verdictLabel(std::optional<ProofVerdict> verdict) {
    if (!verdict)
        return QObject::tr("… Working");
    return std::array{QObject::tr("✓ Proved"), QObject::tr("≈ Bounded"), QObject::tr("? Unknown"),
                      QObject::tr("✕ Refuted")}
        .at(qToUnderlying(*verdict));
}

QColor verdictColour(std::optional<ProofVerdict> verdict, const Theme& theme) {
    if (!verdict)
        return theme.mutedText;
    return std::array{theme.success, theme.warning, theme.warning, theme.error}.at(qToUnderlying(*verdict));
}

QString verdictMeaning(std::optional<ProofVerdict> verdict) {
    if (!verdict)
        return QObject::tr("The prover has not answered yet.");
    return std::array{QObject::tr("The change is right for every input and any number of iterations."),
                      QObject::tr("No difference shows in the first iterations. That is not a proof."),
                      QObject::tr("There is no proof either way."), QObject::tr("The change is wrong for some input.")}
        .at(qToUnderlying(*verdict));
}

} // namespace irloom
