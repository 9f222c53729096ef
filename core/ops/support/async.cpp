#include "ops/support/async.h"

#include <QThreadPool>

namespace unread::ops {
namespace {

/// A call on its way to another thread. Qt's queues put the two threads in order, but ThreadSanitizer cannot see into
/// Qt, so wherever the call comes to rest it says so with an atomic of its own.
class QueuedCall {
public:
    explicit QueuedCall(std::function<void()> call) : call_(std::move(call)) { packed_ = true; }
    QueuedCall(QueuedCall&& other) noexcept : QueuedCall(std::move(other.call_)) {}
    ~QueuedCall() { packed_.exchange(false); }

    void operator()() const {
        if (packed_) {
            call_();
        }
    }

private:
    std::function<void()> call_;
    std::atomic<bool> packed_ = false;
};

class PooledWork : public QRunnable {
public:
    explicit PooledWork(std::function<void()> work) : work_(std::move(work)) {}

    void run() override {
        if (const auto outcome = attemptAnything(work_); !outcome.ok()) {
            qWarning("%s", outcome.error().what());
        }
    }

private:
    QueuedCall work_;
};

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
    backgroundPool().start(new PooledWork(std::move(work)));
}

void runAndWait(QThreadPool& pool, const std::function<void()>& work) {
    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    std::future<void> done = task->get_future();
    pool.start(new PooledWork([task] { (*task)(); }));
    done.get();
}

void releaseInBackground(std::shared_ptr<const void> owner) {
    runInBackground([owner = std::move(owner)]() mutable { owner.reset(); });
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
        QMetaObject::invokeMethod(state_->receiver, QueuedCall(std::move(call)), Qt::QueuedConnection);
    }
}

} // namespace unread::ops
