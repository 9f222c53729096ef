#include "bench/bench.h"
#include "demo/population.h"
#include "ops/jobs/replay/replay.h"
#include "ops/support/format.h"
#include "ops/support/paths.h"

#include <random>

namespace unread::bench {
namespace {

/// Fresh ids in random order, about 20 for each list.
std::vector<Message> randomMessages(std::int64_t count) {
    std::mt19937_64 random(1);
    const auto& types = demo::Population::types();
    const auto users = static_cast<std::uint64_t>(std::max<std::int64_t>(1, count / 200));
    std::vector<Message> messages;
    while (std::ssize(messages) < count) {
        messages.push_back({demo::Population::nameOf(static_cast<std::int64_t>(random() % users)),
                            types[random() % types.size()], demo::Population::idFrom(random())});
    }
    return messages;
}

void pipelineSets(redis::Node& node, std::span<const Message> messages) {
    std::vector<redis::Command> commands;
    for (const Message& message : messages) {
        const std::string key = "unread:" + message.user + ":" + message.type;
        commands.push_back({"SADD", key, message.id});
        commands.push_back({"SCARD", key});
        commands.push_back({"EXPIRE", key, "604800"});
        if (commands.size() >= 3000 || &message == &messages.back()) {
            node.pipeline(std::exchange(commands, {}));
        }
    }
}

/// What a service does without scripts: three round trips for each new id.
void recordBitByBit(redis::Node& node, const Message& message) {
    const std::string name = message.user + ":" + message.type;
    std::vector<redis::Command> gets;
    std::vector<redis::Command> sets;
    for (const std::uint32_t offset : BloomGeometry().offsets(message.id)) {
        gets.push_back({"GETBIT", "bf:" + name, std::to_string(offset)});
        sets.push_back({"SETBIT", "bf:" + name, std::to_string(offset), "1"});
    }
    if (!std::ranges::all_of(node.pipeline(gets), [](const auto& bit) { return bit.value().integer() == 1; })) {
        node.pipeline(sets);
        node.call({"INCR", "cnt:" + name});
    }
}

void recordAgainstPlainCommands() {
    test::TestFleet servers;
    servers.spec.config.settings.types = demo::Population::types();
    const auto bloom = servers.open(Scheme::Bloom);
    const auto packed = servers.open(Scheme::Packed);
    redis::Node& node = *bloom->keyspace().client().primaries().front();
    const auto rateOf = [&](std::size_t count, const std::function<void()>& work) {
        servers.flush();
        return static_cast<double>(count) / timeOf(work).count();
    };
    const auto compare = [](const std::string& what, double ours, double theirs, const char* baseline, double target) {
        report(what,
               fixed(ours / theirs) + "× the rate of " + baseline + " (" + ops::formatCount(std::llround(ours)) +
                   " against " + ops::formatCount(std::llround(theirs)) + " a second)",
               fixed(target) + "×", ours / theirs >= target);
    };

    const std::vector<Message> many = randomMessages(scaled(400'000));
    std::string log = "user,type,id\n";
    for (const Message& message : many) {
        log += message.user + "," + message.type + "," + message.id + "\n";
    }
    const QString path = servers.server().folder() + "/log.csv";
    ops::writeFileAtomically(path, log);
    const auto replay = [&](ops::Fleet& fleet) {
        return rateOf(many.size(), [&] {
            ops::JobControl control;
            if (!ops::runReplay(fleet, path, nullptr, control).job.clean()) {
                throw Error(ErrorKind::Server, "the replay failed");
            }
        });
    };
    const auto batched = alternate(5, {[&] { return replay(*packed); }, [&] { return replay(*bloom); },
                                       [&] { return rateOf(many.size(), [&] { pipelineSets(node, many); }); }});
    compare("Batched record through `replay`, `packed`", batched[0], batched[2], "pipelined SADD+SCARD+EXPIRE", 0.35);
    compare("The same, `bloom`", batched[1], batched[2], "it", 0.2);

    const std::vector<Message> few = randomMessages(scaled(20'000));
    const auto oneByOne = [&](const std::function<void(const Message&)>& record) {
        return rateOf(few.size(), [&] { std::ranges::for_each(few, record); });
    };
    const auto through = [&](Store& store) {
        return oneByOne([&](const Message& m) { store.record(m.user, m.type, m.id); });
    };
    const auto single = alternate(5, {[&] { return through(bloom->store()); }, [&] { return through(packed->store()); },
                                      [&] { return oneByOne([&](const Message& m) { recordBitByBit(node, m); }); }});
    compare("Single record, `bloom`", single[0], single[2], "14 GETBIT, 14 SETBIT, INCR", 1.3);
    compare("The same, `packed`", single[1], single[2], "it", 1.3);
}

} // namespace

UNREAD_BENCH(recordAgainstPlainCommands)

} // namespace unread::bench
