#pragma once

#include "app/workspace/Arrangement.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QVariantMap>

#include <map>
#include <optional>

namespace irloom {

/// The docks of a window, arranged for one situation at a time. What the user changes is kept for that situation.
class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window);
    ~Docks() override;

    void add(Dock which, const QString& name, const QString& title, QWidget* content);
    QDockWidget& operator[](Dock which) const { return *m_docks.at(which); }
    void setTitle(Dock which, const QString& title) const;
    QList<QAction*> toggles() const;
    /// Neither closed nor behind another tab.
    bool isInSight(Dock which) const;
    /// Brings it to the front, even if it was closed.
    void show(Dock which) const;

    /// Gives `pixels` of the task's height to the goals, or takes them if negative, up to two thirds of what both have.
    /// Nothing happens unless the goals are in sight right below the task, or if the user has dragged its edge.
    void shortenTask(int pixels) const;

    /// The window must have its size by then.
    void arrangeFor(Situation situation);
    /// Until the next arrangement. A dock that floats would otherwise stay when the window is hidden.
    void putAway();
    /// Forgets what the user changed in the present situation.
    void reset();
    /// Of all situations so far, for the settings.
    QVariantMap arrangements();
    void setArrangements(QVariantMap arrangements) { m_arrangements = std::move(arrangements); }

Q_SIGNALS:
    /// For another situation, or as at first.
    void arranged();
    /// By the button in its title.
    void closeRequested(irloom::Dock which);
    /// The dock that had the keyboard is gone.
    void focusLost();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString keyOfDraggedTask() const { return m_situation.value_or(Situation()).name() + " task"; }
    void remember();
    void place(const DockColumn& column, const std::vector<Dock>& hidden);
    void size(const std::vector<DockColumn>& columns);
    void showTitles();

    QMainWindow& m_window;
    std::map<Dock, QDockWidget*> m_docks;
    std::optional<Situation> m_situation;
    Situation m_wanted;
    bool m_isRestoring = false;
    QVariantMap m_arrangements;
    int m_taskHeightAtPress = 0;
};

} // namespace irloom
