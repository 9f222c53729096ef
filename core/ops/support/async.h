#pragma once

#include "redis/error.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <QObject>

#include <functional>
#include <future>
#include <memory>
#include <stop_token>

class QThreadPool;

namespace unread::ops {

/// Like attempt(), and any other exception becomes an Error too. For the top of a thread, where one would end the
/// program.
template <class Work>
auto attemptAnything(const Work& work) -> Result<decltype(work())> {
    try {
        return attempt(work);
    } catch (const std::exception& error) {
        return Error(ErrorKind::Internal, WORDING("unexpectedFault", "an unexpected fault: %1")(error.what()));
    }
}

/// Runs `work` on a pool that grows as needed, so work that waits for one server delays no other.
/// What it throws is only logged.
void runInBackground(std::function<void()> work);

/// Runs `work` on a thread of that pool, and throws here what it throws there.
void runAndWait(QThreadPool& pool, const std::function<void()>& work);

/// Lets go of `owner` in the background, for what is slow to destroy, such as a census or a fleet with tunnels.
void releaseInBackground(std::shared_ptr<const void> owner);

/// Call this before the application object goes, after asking long work to stop.
void waitForBackground();

/// Lets other threads queue calls for an object that may be destroyed at any moment. Create it on that object's thread.
class Mailbox {
public:
    explicit Mailbox(QObject* receiver);

    /// Runs `call` on the receiver's thread, unless the receiver is gone by then.
    void post(std::function<void()> call) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// One line of background work for an object, in which a newer request makes an older one stale.
/// Destroying it stops the work and drops its result, without waiting.
class LatestTask {
public:
    explicit LatestTask(QObject* context) : mailbox_(context) {}
    LatestTask(const LatestTask&) = delete;
    LatestTask& operator=(const LatestTask&) = delete;
    ~LatestTask() { cancel(); }

    /// Runs `work(std::stop_token)` in the background, and then `done(Result<its value>)` on the context's thread.
    /// `work` must own all that it uses.
    template <class Work, class Done>
    void start(Work work, Done done) {
        cancel();
        stop_ = std::stop_source();
        running_ = true;
        runInBackground([this, mailbox = mailbox_, token = stop_.get_token(), work = std::move(work),
                         done = std::move(done)]() mutable {
            auto result = std::make_shared<Result<decltype(work(token))>>(attemptAnything([&] { return work(token); }));
            mailbox.post([this, token, result, done = std::move(done)]() mutable {
                if (!token.stop_requested()) {
                    running_ = false;
                    done(std::move(*result));
                }
            });
        });
    }

    void cancel() {
        stop_.request_stop();
        running_ = false;
    }

    [[nodiscard]] bool running() const { return running_; }

private:
    Mailbox mailbox_;
    std::stop_source stop_;
    bool running_ = false;
};

} // namespace unread::ops
