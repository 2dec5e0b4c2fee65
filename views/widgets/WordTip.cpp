#include "views/widgets/WordTip.h"

#include "model/document/Document.h"
#include "model/glossary/Glossary.h"
#include "views/widgets/Labels.h"

#include <QHelpEvent>
#include <QToolTip>
#include <QWidget>

namespace irloom {

namespace {

class WordTip : public QObject {
public:
    WordTip(QWidget& widget, const Document* document, std::function<PointedWord(QPoint)> wordAt)
        : QObject(&widget), m_document(document), m_wordAt(std::move(wordAt)) {
        widget.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return false;
        const auto& help = static_cast<QHelpEvent&>(*event);
        const auto [line, column] = m_wordAt(help.pos());
        const QString text = explainWord(line, column, m_document ? &m_document->snapshot() : nullptr);
        if (text.isEmpty())
            return false;
        constexpr QPoint reach(16, 10);
        QToolTip::showText(help.globalPos(), plainToolTip(text), static_cast<QWidget*>(watched),
                           QRect(help.pos() - reach, help.pos() + reach));
        return true;
    }

private:
    const Document* m_document;
    std::function<PointedWord(QPoint)> m_wordAt;
};

} // namespace

void explainWords(QWidget& widget, const Document* document, std::function<PointedWord(QPoint)> wordAt) {
    new WordTip(widget, document, std::move(wordAt));
}

} // namespace irloom
