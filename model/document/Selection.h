#pragma once

#include "model/journal/Change.h"

#include <QObject>

#include <optional>

namespace irloom {

class Document;
class Snapshot;

/// The function on show and what is selected, shared by all views of a document. It names only what exists.
/// Make it before the views, so that it is up to date when they hear of a change.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Document& document, QObject* parent = nullptr);

    /// None only if the module has no function to show.
    FunctionId function() const { return m_function; }
    /// Globals, arguments, blocks and instructions.
    const std::vector<ValueId>& values() const { return m_values; }
    /// The one selected last.
    ValueId current() const { return m_values.empty() ? ValueId() : m_values.back(); }
    std::optional<EdgeId> edge() const { return m_edge; }
    bool contains(ValueId value) const;

    /// Also shows the function that the last value is, or is part of.
    void select(std::vector<ValueId> values);
    void select(ValueId value) { select(std::vector{value}); }
    void selectEdge(EdgeId edge);
    void toggle(ValueId value);
    void clear() { select(std::vector<ValueId>()); }
    /// Selects `value`, and asks the views to scroll to it.
    void reveal(ValueId value);

Q_SIGNALS:
    void functionChanged(irloom::FunctionId function);
    void changed();
    void revealed(irloom::ValueId value);

private:
    void set(FunctionId function, std::vector<ValueId> values, std::optional<EdgeId> edge);
    void follow(const Change& change);

    const Document& m_document;
    FunctionId m_function;
    std::vector<ValueId> m_values;
    std::optional<EdgeId> m_edge;
};

/// The function on show until another is chosen: the first to solve, `main`, or else the first. No id if none has a
/// body.
FunctionId firstDefinition(const Snapshot& snapshot);

} // namespace irloom
