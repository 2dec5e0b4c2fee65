#include "views/theme/Theme.h"

namespace irloom {
namespace {

QFont interfaceFont(int pixels, QFont::Weight weight) {
    QFont font;
    font.setFamilies({"Inter", "Noto Sans", "DejaVu Sans"});
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QFont monospacedFont(int pixels) {
    QFont font;
    // The cut without ligatures comes first: IR is shown as it is typed.
    font.setFamilies({"JetBrains Mono NL", "JetBrains Mono", "DejaVu Sans Mono", "Liberation Mono"});
    font.setStyleHint(QFont::Monospace);
    font.setFixedPitch(true);
    font.setPixelSize(pixels);
    // No ligatures: `->` and `>=` must read as they are typed.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

} // namespace

Theme Theme::light() {
    return {
        .window = 0xf6f7f9,
        .surface = 0xffffff,
        .border = 0xdde1e7,
        .hover = 0xebeef2,
        .text = 0x1f2733,
        .mutedText = 0x687385,
        .faintText = 0xa3acb9,
        .accent = 0x2563eb,
        .onAccent = 0xffffff,
        .selection = 0xe3ecfd,
        .error = 0xdc2626,
        .warning = 0xd97706,
        .success = 0x15803d,
        .syntax = {.keyword = 0x1f2733,
                   .type = 0x0f766e,
                   .local = 0x0b5cad,
                   .global = 0xa21caf,
                   .constant = 0xb45309,
                   .string = 0x15803d,
                   .comment = 0x687385},
        .graph = {.background = 0xfbfcfd,
                  .grid = 0xdde1e7,
                  .blockHeader = 0xeef1f5,
                  .blockBorder = 0xc5ccd6,
                  .shadow = QColor(31, 39, 51, 16),
                  .edge = 0x687385,
                  .trueEdge = 0x15803d,
                  .falseEdge = 0xc2410c,
                  .caseEdge = 0x7c3aed,
                  .valueHighlight = 0xfdf0b8,
                  .legalTarget = 0xd3f5df},
        .analysis = {.dominator = 0x0e7490,
                     .postDominator = 0xa16207,
                     .frontier = 0xbe185d,
                     .loop = 0x7c3aed,
                     .cycle = 0xbe123c,
                     .criticalEdge = 0xc026d3,
                     .liveness = 0x047857,
                     .defUse = 0x4f46e5,
                     .range = 0x92400e},
        .uiFont = interfaceFont(13, QFont::Normal),
        .captionFont = interfaceFont(11, QFont::DemiBold),
        .codeFont = monospacedFont(13),
    };
}

Theme Theme::dark() {
    Theme theme = light();
    theme.window = 0x1b1f27;
    theme.surface = 0x232833;
    theme.border = 0x363d4b;
    theme.hover = 0x2c323f;
    theme.text = 0xe3e7ee;
    theme.mutedText = 0x9ba5b6;
    theme.faintText = 0x636d7e;
    theme.accent = 0x6ea3ff;
    theme.onAccent = 0x10141b;
    theme.selection = 0x273a5c;
    theme.error = 0xff8585;
    theme.warning = 0xf5b04c;
    theme.success = 0x5fd38d;
    theme.syntax = {.keyword = 0xf1f4f9,
                    .type = 0x5fd4c6,
                    .local = 0x86bcff,
                    .global = 0xeb9cf5,
                    .constant = 0xf5b77a,
                    .string = 0x86dba4,
                    .comment = 0x9ba5b6};
    theme.graph = {.background = 0x161a21,
                   .grid = 0x333a47,
                   .blockHeader = 0x2d3442,
                   .blockBorder = 0x4a5365,
                   .shadow = QColor(0, 0, 0, 60),
                   .edge = 0x9ba5b6,
                   .trueEdge = 0x5fd38d,
                   .falseEdge = 0xfb9a68,
                   .caseEdge = 0xb79cff,
                   .valueHighlight = 0x4d4520,
                   .legalTarget = 0x1f4631};
    theme.analysis = {.dominator = 0x56cfe8,
                      .postDominator = 0xe8c05a,
                      .frontier = 0xf78fbf,
                      .loop = 0xb79cff,
                      .cycle = 0xfb8a9e,
                      .criticalEdge = 0xe98cf7,
                      .liveness = 0x58d6a8,
                      .defUse = 0x9ea6ff,
                      .range = 0xeab883};
    return theme;
}

double magnificationOf(const QFont& font, const Theme& theme) {
    return std::max(1.0, static_cast<double>(font.pixelSize()) / theme.uiFont.pixelSize());
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

} // namespace irloom
