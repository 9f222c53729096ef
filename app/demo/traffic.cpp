#include "demo/traffic.h"

#include "demo/population.h"
#include "ops/support/async.h"

namespace unread::demo {
namespace {

constexpr int ticksPerSecond = 4;
constexpr int readerMessagesPerTick = 6;
constexpr int readsPerTick = 2;

} // namespace

Traffic::Traffic(Config config, Audience audience, Inbox& inbox, std::optional<Config> destination)
    : store_(std::move(config)), destination_(destination ? std::make_unique<Store>(std::move(*destination)) : nullptr),
      moving_(destination_ ? std::make_unique<Moving>(store_, *destination_) : nullptr), audience_(std::move(audience)),
      inbox_(inbox), random_(std::random_device()()), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Traffic::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        tick();
        sleepUnlessStopped(Millis(1000 / ticksPerSecond), stop);
    }
}

void Traffic::tick() {
    const Timestamp now = systemTime();
    std::vector<Message> messages;
    const auto send = [&](const std::string& user, const std::string& type) {
        messages.push_back({user, type, Population::idFrom(random_()), now});
    };
    for (int i = 0; i < readerMessagesPerTick; ++i) {
        send(anyOf(audience_.readers), anyOf(Population::types()));
    }
    // Several messages about one order, which count once.
    messages.insert(messages.end(), 2, Message(messages.front()));
    if (random_() % ticksPerSecond == 0) {
        send(anyOf(audience_.nonReaders), anyOf(Population::types()));
    }
    for (floodOwed_ += audience_.floodPerSecond / ticksPerSecond; floodOwed_ >= 1; --floodOwed_) {
        const ListId& list = anyOf(audience_.flooded);
        send(list.user, list.type);
    }
    (void)attempt([&] { inbox_.add(messages); });
    (void)(moving_ ? moving_->record(messages) : store_.record(messages));
    for (int i = 0; i < readsPerTick; ++i) {
        const std::string& user = anyOf(audience_.readers);
        (void)attempt([&] { inbox_.markRead(user); });
        (void)attempt([&] { return moving_ ? moving_->markRead(user, now) : store_.markRead(user, now); });
    }
}

} // namespace unread::demo
