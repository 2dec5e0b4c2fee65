#pragma once

#include <QColor>
#include <QFont>

namespace irloom {

/// Colours by role, and fonts. Views name no colour of their own, so another look is only another value.
/// They refer to one theme that outlives them, and read its colours when they paint.
struct Theme {
    struct Syntax {
        QColor keyword;
        QColor type;
        QColor local;
        QColor global;
        QColor constant;
        QColor string;
        QColor comment;
    };

    struct Graph {
        QColor background;
        QColor grid;
        QColor blockHeader;
        QColor blockBorder;
        QColor shadow;
        QColor edge;
        QColor trueEdge;
        QColor falseEdge;
        QColor caseEdge;
        /// Behind a value's definition and uses.
        QColor valueHighlight;
        /// Behind the places where what is being dragged may land.
        QColor legalTarget;
    };

    /// The inks of the analyses. Each is legible as small text on `surface`.
    struct Analysis {
        QColor dominator;
        QColor postDominator;
        QColor frontier;
        QColor loop;
        QColor cycle;
        QColor criticalEdge;
        QColor liveness;
        QColor defUse;
        QColor range;
    };

    /// Behind bars and docks.
    QColor window;
    /// Behind fields, blocks and text.
    QColor surface;
    QColor border;
    QColor hover;
    QColor text;
    QColor mutedText;
    QColor faintText;
    QColor accent;
    QColor onAccent;
    /// Behind what is selected.
    QColor selection;
    QColor error;
    QColor warning;
    QColor success;
    Syntax syntax;
    Graph graph;
    Analysis analysis;

    QFont uiFont;
    /// Small and bold, for the titles of panels.
    QFont captionFont;
    QFont codeFont;

    /// Needs a QGuiApplication, for the fonts.
    static Theme light();
    static Theme dark();
};

/// A colour by its role, for what must outlast a change of theme.
using Ink = QColor Theme::*;

/// How much larger than usual the type of a widget is, as it is in a presentation.
double magnificationOf(const QFont& font, const Theme& theme);

/// `colour` at an opacity from 0 to 1.
QColor translucent(QColor colour, float opacity);

} // namespace irloom
