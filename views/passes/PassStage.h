#pragma once

#include "views/passes/PassActions.h"
#include "views/passes/stage/DiffGraph.h"
#include "views/passes/stage/DiffText.h"
#include "views/pictures/Picture.h"

class QLabel;
class QSlider;
class QStackedWidget;

namespace irloom {

class ChoiceBox;

/// Takes the canvas's place while a step of the timeline is on show.
class PassStage : public QWidget {
    Q_OBJECT

public:
    PassStage(PassSession& session, const PassActions& actions, const Theme& theme);

    const DiffGraph& graph() const { return *m_graph; }
    const DiffText& text() const { return *m_text; }
    /// Of the view on show. DOT and JSON, which can mark no change, get the graph after the step.
    Picture picture(PictureFormat format) const;

private:
    QWidget* makeHeader();
    QWidget* makeScrubber();
    QWidget* makeBothGraphs();
    void listFunctions();
    void refresh();
    void showDifference();
    QString legend() const;

    PassSession& m_session;
    const PassActions& m_actions;
    const Theme& m_theme;
    ChoiceBox* m_function;
    QLabel* m_title;
    QLabel* m_legend;
    QSlider* m_slider;
    QStackedWidget* m_views;
    DiffGraph* m_graph;
    DiffGraph* m_before;
    DiffGraph* m_after;
    DiffText* m_text;
};

} // namespace irloom
