#include "ops/support/async.h"

#include <QThreadPool>

#include <sys/resource.h>

namespace unread::ops {
namespace {

/// Its threads mostly wait for servers, so their number has nothing to do with the cores.
class WaitingPool : public QThreadPool {
public:
    WaitingPool() { setMaxThreadCount(1024); }
};

QThreadPool& backgroundPool() {
    static WaitingPool pool;
    return pool;
}

} // namespace

void runInBackground(std::function<void()> work) {
    backgroundPool().start([work = std::move(work)] {
        if (const auto outcome = attemptAnything([&] { work(); }); !outcome.ok()) {
            qWarning("%s", outcome.error().what());
        }
    });
}

void lowerPriority() {
    // On Linux a nice value belongs to one thread. QThread's priorities, idle apart, have no effect there.
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);
}

void releaseInBackground(std::shared_ptr<const void> owner) {
    // The pool copies what it is given, so the one copy of the pointer sits behind another.
    runInBackground([held = std::make_shared<decltype(owner)>(std::move(owner))] { held->reset(); });
}

void waitForBackground() {
    backgroundPool().waitForDone();
}

struct Mailbox::State {
    std::mutex mutex;
    QObject* receiver = nullptr;
};

Mailbox::Mailbox(QObject* receiver) : state_(std::make_shared<State>()) {
    state_->receiver = receiver;
    QObject::connect(receiver, &QObject::destroyed, [weak = std::weak_ptr(state_)] {
        if (const auto state = weak.lock()) {
            const std::lock_guard lock(state->mutex);
            state->receiver = nullptr;
        }
    });
}

void Mailbox::post(std::function<void()> call) const {
    const std::lock_guard lock(state_->mutex);
    if (state_->receiver != nullptr) {
        QMetaObject::invokeMethod(state_->receiver, std::move(call), Qt::QueuedConnection);
    }
}

} // namespace unread::ops
