#include "redis/router.h"

#include "redis/info.h"
#include "redis/parallel.h"

namespace unread::redis {
namespace {

/// Asking servers that hang takes their timeouts, and an ordinary call should seldom pay for that.
constexpr Millis restAfterFailure(5000);

Mode plainMode(const ServerOptions& options) {
    return options.endpoints.size() == 1 ? Mode::Single : Mode::Sharded;
}

Mode askMode(Node& node, const ServerOptions& options) {
    const auto info = attempt([&] { return node.call({"INFO", "server"}); });
    if (info.ok()) {
        const auto mode = Info(info.value().text()).mode();
        return mode == "cluster" ? Mode::Cluster : mode == "sentinel" ? Mode::Sentinel : plainMode(options);
    }
    if (info.error().kind() != ErrorKind::Denied) {
        throw Error(info.error());
    }
    const auto slots = attempt([&] { return node.call({"CLUSTER", "SLOTS"}); });
    if (!slots.ok() && slots.error().kind() == ErrorKind::Unreachable) {
        throw Error(slots.error());
    }
    return slots.ok() ? Mode::Cluster : plainMode(options);
}

bool isSentinel(Node& node) {
    const auto info = attempt([&] { return Info(node.call({"INFO", "server"}).text()); });
    return info.ok() && info.value().mode() == "sentinel";
}

Mode detectMode(NodeDirectory& nodes) {
    const ServerOptions& options = nodes.options();
    if (!options.masterName.empty() || options.sentinelCredentials != Credentials()) {
        return Mode::Sentinel;
    }
    const auto ask = [&](std::size_t i) {
        const Endpoint& endpoint = options.endpoints[i];
        Result<Mode> mode = attempt([&] { return askMode(nodes.dataNode(endpoint), options); });
        // A sentinel refuses the password and the database number that are meant for its primary.
        const bool refused = mode.ok() ? endpoint.database != 0 : mode.error().kind() != ErrorKind::Unreachable;
        return refused && isSentinel(nodes.sentinelNode(endpoint)) ? Mode::Sentinel : mode;
    };
    std::vector<Result<Mode>> answers(options.endpoints.size(), ask(0));
    if (!answers.front().ok()) {
        inParallel(answers.size() - 1, [&](std::size_t i) { answers[i + 1] = ask(i + 1); });
    }
    for (const auto& answer : answers) {
        if (answer.ok()) {
            return answer.value();
        }
    }
    throw Error(answers.front().error());
}

} // namespace

std::shared_ptr<const Topology> Router::topology(Millis maxAge) {
    const auto wanted = SteadyClock::now();
    const auto known = [&] {
        const std::lock_guard lock(mutex_);
        const Millis allowed = unanswered_ && maxAge >= usualAge() ? std::max(maxAge, restAfterFailure) : maxAge;
        return std::pair(current_, current_ && std::chrono::floor<Millis>(wanted - askedAt_) < allowed);
    };
    auto [last, fresh] = known();
    if (fresh) {
        return last;
    }
    // One thread asks. Ordinary calls go on with the old picture meanwhile.
    std::unique_lock turn(discovering_, std::try_to_lock);
    if (!turn) {
        if (last && maxAge >= usualAge()) {
            return last;
        }
        turn.lock();
    }
    if (std::tie(last, fresh) = known(); fresh) {
        return last;
    }
    const auto started = SteadyClock::now();
    auto found = attempt([&, previous = last.get()] { return discover(previous); });
    const std::lock_guard lock(mutex_);
    askedAt_ = found.ok() ? started : SteadyClock::now();
    unanswered_ = !found.ok();
    if (found.ok() || !last) {
        Topology next = std::move(found).value();
        next.generation = last ? last->generation + (next.owners == last->owners ? 0 : 1) : 0;
        current_ = std::make_shared<const Topology>(std::move(next));
    }
    return current_;
}

std::unique_ptr<Router> makeRouter(NodeDirectory& nodes) {
    const auto& configured = nodes.options().mode;
    switch (configured ? *configured : detectMode(nodes)) {
    case Mode::Cluster:
        return makeClusterRouter(nodes);
    case Mode::Sentinel:
        return makeSentinelRouter(nodes);
    case Mode::Single:
    case Mode::Sharded:
        break;
    }
    return makeRingRouter(nodes);
}

} // namespace unread::redis
