#pragma once

#include "model/query/Addresses.h"
#include "views/theme/Theme.h"

#include <QWidget>

namespace irloom {

/// How a struct lies in memory: a row for each field and each run of padding, with its offset and a bar for its bytes.
class ExtentsView : public QWidget {
    Q_OBJECT

public:
    explicit ExtentsView(const Theme& theme);

    /// It hides while there is no struct of a fixed size. `lit` is a field to pick out.
    void showStruct(llvm::StructType* type, const llvm::DataLayout& layout, std::optional<unsigned> lit = {});
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 3; }

    const Theme& m_theme;
    /// Of a long struct, those around the lit field.
    std::vector<Extent> m_extents;
    std::optional<unsigned> m_lit;
    std::uint64_t m_size = 0;
    QString m_summary;
};

} // namespace irloom
