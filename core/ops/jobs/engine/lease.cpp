#include "ops/jobs/engine/lease.h"

#include "ops/support/async.h"
#include "ops/support/format.h"
#include "unread/schemes/scripts.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {

Lease::Lease(Keyspace& keyspace, std::string token, std::string holder, std::function<void(const Error&)> onLost)
    : client_(keyspace.client()), token_(std::move(token)), holder_(std::move(holder)),
      routes_(client_.routesOfShared(leaseKey)) {
    // The first shard is asked alone, so that of two who come at once, one wins.
    Answers answers = ask(std::span(routes_).first(1), lifetime);
    if (!answers.refusal && routes_.size() > 1) {
        answers = ask(routes_, lifetime);
    }
    if (const auto& refusal = answers.refusal) {
        ask(routes_, Millis(0));
        throw Error(*refusal);
    }
    if (const auto& failure = answers.failure; failure && !answers.granted) {
        throw Error(failure->kind(),
                    WORDING("cannotTakeLease", "cannot take the lease for bulk jobs: %1")(failure->phrase()));
    }
    renewer_ = std::jthread([this, onLost = std::move(onLost)](const std::stop_token& stop) {
        while (sleepUnlessStopped(lifetime / 5, stop)) {
            if (const auto refusal = ask(routes_, lifetime).refusal) {
                onLost(*refusal);
                return;
            }
        }
    });
}

Lease::~Lease() {
    renewer_ = {};
    ask(routes_, Millis(0));
}

Lease::Answers Lease::ask(std::span<const redis::Route> routes, Millis duration) {
    redis::Command command(scripts().lease, 1);
    command.add(leaseKey).add(token_).add(holder_).add(duration.count());
    std::vector<redis::Request> requests;
    for (const redis::Route& route : routes) {
        requests.push_back({route, command});
    }
    Answers answers;
    auto replies = client_.run(requests);
    if (std::ranges::any_of(replies,
                            [](const auto& reply) { return !reply.ok() && reply.error().cause() == Cause::Closed; })) {
        // Asking twice does no harm, and a lease that is not returned would hold up the next job.
        replies = client_.run(requests);
    }
    for (const auto& reply : replies) {
        if (!reply.ok()) {
            answers.failure = reply.error();
        } else if (const auto& held = reply.value().elements; held.size() == 2) {
            answers.refusal = Error(
                ErrorKind::Busy,
                WORDING(
                    "leaseHeld",
                    "another bulk job holds this fleet's lease: %1. If its process has died, the lease runs out in %2")(
                    printable(held[0].bytes), describeSpan(Millis(held[1].number))));
        } else {
            answers.granted = true;
        }
    }
    return answers;
}

} // namespace unread::ops
