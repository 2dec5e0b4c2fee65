#pragma once

#include "views/passes/PassSession.h"

#include <QAction>

namespace irloom {

/// The commands of the Optimise menu for one document. They enable themselves.
class PassActions : public QObject {
    Q_OBJECT

public:
    explicit PassActions(PassSession& session);

    std::vector<QList<QAction*>> sections() const;
    QAction& choosePass() const { return *m_choosePass; }
    QAction& generate() const { return *m_generate; }
    QAction& goOn() const { return *m_goOn; }
    QAction& previous() const { return *m_previous; }
    QAction& next() const { return *m_next; }
    QAction& adopt() const { return *m_adopt; }
    QAction& leave() const { return *m_leave; }
    QAction& typePipeline() const { return *m_typePipeline; }
    QAction& comparePipelines() const { return *m_comparePipelines; }
    QAction& loadPlugin() const { return *m_loadPlugin; }
    QAction& unloadPlugins() const { return *m_unloadPlugins; }
    QAction& typeOptions() const { return *m_typeOptions; }
    QAction& compare() const { return *m_compare; }
    QAction& borrowTarget() const { return *m_borrowTarget; }
    QAction& listAll() const { return *m_listAll; }
    /// One of these is checked, in the order: graph, two graphs, text.
    QActionGroup& views() const { return *m_views; }

private:
    QAction* add(const QString& name, const QString& text, const QString& tip, const QKeySequence& keys = {});
    void addLevels();
    void addViews();
    void addNeeds();
    void refresh();

    PassSession& m_session;
    QList<QAction*> m_levels;
    QActionGroup* m_views;
    QAction* m_choosePass = add("choosePass", tr("Single &Pass…"), tr("Choose one pass from a list, and run it"),
                                Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    QAction* m_typePipeline =
        add("typePipeline", tr("Pipe&line…"), tr("Type a list of passes, or a pipeline as opt takes it"));
    QAction* m_comparePipelines =
        add("comparePipelines", tr("Compare T&wo Pipelines…"), tr("Show the results of two pipelines side by side"));
    QAction* m_generate =
        add("generateInSteps", tr("&Machine Code, Step by Step"),
            tr("Show what the code generator does to the module as it stands"), Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    QAction* m_goOn = add("goOnToMachine", tr("Go On through the Code G&enerator"),
                          tr("After the pipeline, which may be empty, show the passes that make machine code"));
    QAction* m_loadPlugin = add("loadPlugin", tr("Load a Pl&ugin…"),
                                tr("Add the passes of a library that you built. It runs with all your rights"));
    QAction* m_unloadPlugins = add("unloadPlugins", tr("Unload the Plug&ins"), tr("Go on with LLVM's own passes only"));
    QAction* m_typeOptions = add("typeOptions", tr("LLVM's &Options…"), tr("Set options such as -inline-threshold=0"));
    QAction* m_borrowTarget =
        add("borrowTarget", tr("Borrow This Machine's &Target"),
            tr("Optimise a module that has no target for this machine, so that vectors can appear"));
    QAction* m_previous =
        add("previousPass", tr("Pre&vious Pass"), tr("Show the step before"), Qt::CTRL | Qt::Key_Comma);
    QAction* m_next = add("nextPass", tr("&Next Pass"), tr("Show the step after"), Qt::CTRL | Qt::Key_Period);
    QAction* m_listAll = add("listAll", tr("List the Steps of All &Functions"),
                             tr("List every step, and not only those that change the function on show"));
    QAction* m_compare = add("compare", tr("&Compare Results"), tr("Run calls before and after the passes"));
    QAction* m_adopt =
        add("adopt", tr("&Adopt This Step"), tr("Make the module as it is after this step the document"));
    QAction* m_leave = add("leavePasses", tr("&Back to the Document"),
                           tr("Go back to editing. The timeline stays until the next edit"));
};

} // namespace irloom
