#include "model/document/Background.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>
#include <QTimer>

namespace irloom {

void inBackground(QObject& context, std::function<void()> work, const std::function<void()>& then) {
    const auto promise = std::make_shared<QPromise<void>>();
    auto* watcher = new QFutureWatcher<void>(&context);
    QObject::connect(watcher, &QFutureWatcher<void>::finished, watcher, &QObject::deleteLater);
    QObject::connect(watcher, &QFutureWatcher<void>::finished, &context, then);
    watcher->setFuture(promise->future());
    promise->start();
    QThreadPool::globalInstance()->start([work = std::move(work), promise] {
        work();
        promise->finish();
    });
}

void inPortions(QObject& context, std::function<bool()> portion) {
    auto* timer = new QTimer(&context);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, portion = std::move(portion)] {
        if (portion())
            return;
        timer->stop();
        timer->deleteLater();
    });
    timer->start(0);
}

} // namespace irloom
