#include "redis/info.h"
#include "redis/node.h"
#include "redis/pipeline_slicer.h"

#include <thread>

// When a node's commands go onto the wire, and how long they take.
namespace unread::redis {
namespace {

/// Bounds what the server must buffer for us, and how many outcomes one lost connection leaves unknown.
constexpr std::size_t largestFlightBytes = std::size_t{128} << 10U;
/// Less than this is not worth a slice of its own.
constexpr std::size_t smallestSliceBytes = 1024;

/// Reads the server's clock. TIME would be cheaper, but the rights to watch a fleet do not include it.
const Command& clockCommand() {
    static const Command command{"INFO", "server"};
    return command;
}

std::optional<std::chrono::microseconds> clockIn(const Reply& reply) {
    const auto micros = Info(reply.bytes).number("server_time_usec");
    return micros ? std::optional(std::chrono::microseconds(*micros)) : std::nullopt;
}

} // namespace

/// Without a slicer, each flight is answered before the next leaves.
void Node::sendAndReceive(Connection& connection, std::span<const Attempt> attempts, Progress& progress) {
    std::size_t& sent = progress.sent;
    std::size_t& answered = progress.answered;
    PipelineSlicer* slicer = PipelineSlicer::current();
    const std::size_t perSlice = slicer != nullptr ? (attempts.size() - 1) / slicer->slices + 1 : attempts.size();
    // Unlike a reply's delay, the server's own clock does not jitter with the network.
    const bool clocked = slicer != nullptr && kind_ == Kind::Server;
    std::vector<std::size_t> flightEnds;
    std::vector<PipelineSlicer::Duration> times;
    std::string flight;
    SteadyClock::time_point lastSent;

    const auto sendFlight = [&] {
        if (slicer != nullptr && sent > 0) {
            std::this_thread::sleep_until(lastSent + slicer->interval);
        }
        lastSent = SteadyClock::now();
        flight.clear();
        if (clocked) {
            clockCommand().encode(flight);
        }
        for (const std::size_t end = sent + perSlice; sent < attempts.size() && flight.size() < largestFlightBytes &&
                                                      (sent < end || flight.size() < smallestSliceBytes);
             ++sent) {
            if (attempts[sent].item.asking) {
                Command{"ASKING"}.encode(flight);
            }
            attempts[sent].item.command->encode(flight, attempts[sent].withSource);
        }
        if (clocked) {
            clockCommand().encode(flight);
        }
        flightEnds.push_back(sent);
        connection.send(flight);
    };
    const auto receiveFlight = [&](std::size_t end) {
        const auto began = clocked ? clockIn(connection.receive()) : std::nullopt;
        for (; answered < end; ++answered) {
            if (attempts[answered].item.asking) {
                connection.receive();
            }
            *attempts[answered].result = connection.receive();
        }
        if (const auto ended = clocked ? clockIn(connection.receive()) : std::nullopt; began && ended) {
            times.emplace_back(std::max(*ended - *began, std::chrono::microseconds(1)));
        }
    };

    for (std::size_t landed = 0; answered < attempts.size(); ++landed) {
        while (sent < attempts.size() && flightEnds.size() - landed < (slicer != nullptr ? slicer->ahead : 1)) {
            sendFlight();
        }
        receiveFlight(flightEnds[landed]);
    }
    const auto lastWait = SteadyClock::now() - lastSent;
    noteRoundTrip(lastWait);
    if (slicer != nullptr) {
        if (times.empty()) {
            times.assign(flightEnds.size(), std::max(lastWait - shortestWait_.load(), PipelineSlicer::Duration(1)));
        }
        slicer->note(std::move(times));
    }
}

void Node::noteRoundTrip(SteadyClock::duration wait) {
    for (auto known = shortestWait_.load(); wait < known && !shortestWait_.compare_exchange_weak(known, wait);) {
    }
}

SteadyClock::duration Node::roundTrip() {
    Node& node = standIn_ != nullptr ? *standIn_ : *this;
    constexpr auto unknown = SteadyClock::duration::max();
    if (SteadyClock::now() > node.waitsSince_.load() + std::chrono::minutes(1)) {
        node.waitsSince_ = SteadyClock::now();
        node.shortestWait_ = unknown;
    }
    // A refusal takes as long as an answer.
    for (int pings = node.shortestWait_.load() == unknown ? 3 : 0; pings > 0; --pings) {
        const auto pong = attempt([&] { return call({"PING"}); });
        if (!pong.ok() && pong.error().kind() != ErrorKind::Denied) {
            break;
        }
    }
    const auto shortest = node.shortestWait_.load();
    return shortest == unknown ? SteadyClock::duration() : shortest;
}

} // namespace unread::redis
