#include "support/script_calls.h"
#include "support/server_clock.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/schemes/scripts.h"

#include <random>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

namespace unread::test {

/// A script as it is, and without its short path. Neither takes a random sample, so that they can agree.
struct ScriptPair {
    explicit ScriptPair(const redis::Script& script)
        : whole(replaced(replaced(script, "'SRANDMEMBER', list.setKey, cap", "'SMEMBERS', list.setKey"),
                         "'HRANDFIELD', key, (lengthens or full) and '16' or '2', 'WITHVALUES'", "'HGETALL', key")),
          general(replaced(replaced(replaced(whole, "local firstKind = ", "local firstKind = false and "),
                                    "if usualCall and", "if false and"),
                           "if defaultScheme == 'timed' and letters", "if false and letters")) {}

    static redis::Script replaced(const redis::Script& script, const char* before, const char* after) {
        return {QByteArray::fromStdString(script.source()).replace(before, after).toStdString(), script.access()};
    }

    redis::Script whole;
    redis::Script general;
};

/// Two servers that are sent the same calls. Only the first may take the short paths.
class BothPaths {
public:
    explicit BothPaths(unsigned seed) : random_(seed) {
        clock_.stopAt(std::chrono::sys_days(std::chrono::year(2001) / 1 / 1));
        settings_.scheme = schemeNames(allSchemes.at(seed % allSchemes.size()));
    }

    /// Takes a random step, and gives what each server then answered and held.
    std::array<std::string, 2> step() {
        user_ = pick({"u", "v"});
        type_ = pick({"trade", "item", "x"});
        const auto roll = random_() % 200;
        answers_ = {};
        if (roll < 2) {
            damage();
        } else if (roll < 6) {
            changeSettings();
        } else if (roll < 8) {
            send({"DEL", "ur:{" + user_ + "}", "ur:{" + user_ + "}:pin"});
        } else if (roll < 14) {
            const std::vector<std::string> keys = CallLists::keysOf(user_, type_);
            send({"DEL", keys[0], keys[1], keys[2]});
        } else if (roll < 30) {
            // The millisecond keeps it from standing just at a key's end, where Redis 8 may or may not drop the key.
            clock_.advance(1h * (static_cast<std::int64_t>(random_() % (roll == 14 ? 200 : 24)) - 3) + 1ms);
            send({"SCAN", "0", "COUNT", "1000"}); // Drops the keys that have expired, before the clock steps back.
        } else if (roll < 40) {
            call(retract_, CallLists().add(user_, type_, {anyId(), anyTime()}));
        } else if (roll < 44 && settings_.scheme == "timed") {
            call(read_, CallLists().add(user_, pick({type_, ""}), {anyTime()}));
        } else {
            CallLists lists = CallLists().add(user_, type_, {anyId(), anyTime()});
            while (roll < 70 && random_() % 4 != 0) {
                lists.add(pick({"u", "v"}), pick({"trade", "item", "x"}), {anyId(), anyTime()});
            }
            call(record_, lists);
        }
        call(count_, CallLists().add(user_, type_));
        call(counts_, CallLists().add(user_, "trade").add(user_, "item").add(user_, pick({"x", ""})));
        for (std::size_t side = 0; side < 2; ++side) {
            answers_.at(side) += servers_.at(side).call({"EVAL", everything, "0"}).text();
        }
        return answers_;
    }

    int countsAlone = 0;

private:
    /// Each key with its contents, and its lifetime in hours. Calls are on the hour, and this rounds on the half.
    static constexpr std::string_view everything = R"(
local keys = redis.call('KEYS', '*')
table.sort(keys)
for i, key in ipairs(keys) do
  local value = redis.pcall('GET', key)
  if redis.call('TYPE', key).ok == 'hash' then
    value = redis.call('HGETALL', key)
    table.sort(value)
    value = table.concat(value)
  end
  value = type(value) == 'string' and value or redis.call('DUMP', key)
  keys[i] = key .. ' ' .. redis.sha1hex(value) .. ' ' .. math.floor((redis.call('PTTL', key) - 1800000) / 3600000)
end
return table.concat(keys, ', '))";

    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
    std::string anyId() { return random_() % 300 == 0 ? "" : std::to_string(random_() % 12); }

    std::string anyTime() {
        const auto hours = static_cast<std::int64_t>(random_() % (random_() % 2 == 0 ? 30 : 200)) - 3;
        // The newest of all.
        if (settings_.scheme == "timed" && random_() % 3 == 0) {
            return std::to_string(unixMillis(clock_.now()));
        }
        return random_() % 6 > (settings_.scheme == "timed" ? 4 : 0) ? ""
               : random_() % 50 == 0                                 ? "soon"
                                     : std::to_string(unixMillis(clock_.now() - 1h * hours));
    }

    void send(const redis::Command& command) {
        for (TestServer& server : servers_) {
            (void)attempt([&] { return server.call(command); });
        }
    }

    void call(const ScriptPair& script, const CallLists& lists) {
        std::string answer =
            lists.send(servers_[0], script.whole, random_() % 2 == 0 ? settings_.joined() : settings_.nine());
        if (!answer.empty() && answer.find_first_not_of("-0123456789") == std::string::npos) {
            ++countsAlone;
            const std::int64_t count = std::stoll(answer);
            const std::string element = "[" + std::to_string(std::abs(count)) + "]";
            answer = &script == &count_ ? element : (count > 0 ? "[[1]" : "[[0]") + element + "]";
        }
        answers_[0] += answer + "; ";
        answers_[1] += lists.send(servers_[1], script.general, settings_.joined()) + "; ";
    }

    void changeSettings() {
        const std::string scheme = settings_.scheme;
        settings_ = {.scheme = scheme};
        switch (random_() % 12) {
        case 0:
            settings_.scheme = pick({"set", "set-counter", "bloom", "packed", "timed"});
            break;
        case 1:
            settings_.retention *= 2;
            break;
        case 2:
            settings_.expiry = "fixed";
            break;
        case 3:
            settings_.cap = 4;
            break;
        case 4:
            settings_.bits = std::stoi(pick({"5", "100", "1000", "8192", "8193"}));
            break;
        case 5:
            settings_.hash = "jedis-murmur";
            break;
        case 6:
            send({"SET", "ur:{" + user_ + "}:pin", pick({"set", "set-counter", "bloom", "packed", "timed", "odd"})});
            break;
        default:
            break;
        }
    }

    void damage() {
        const std::string key = pick(CallLists::keysOf(user_, type_));
        switch (random_() % 8) {
        case 0:
            send({"SET", key, pick({"", "-3", "7", "1e3", "1234567890123456"})});
            break;
        case 1:
            send({"SADD", key, "3"});
            break;
        case 2:
            send({"PERSIST", key});
            break;
        case 3:
            send({"DEL", key});
            break;
        case 4:
            send({"APPEND", key, "x"});
            break;
        default:
            // One bit of the packed value, or of a filter's geometry.
            send({"BITFIELD", key, "INCRBY", "u1",
                  std::to_string(key.ends_with('}') ? random_() % 480 : 1920 + random_() % 96), "1"});
        }
    }

    std::mt19937 random_;
    ServerClock clock_;
    std::array<TestServer, 2> servers_{clock_.start<TestServer>(), clock_.start<TestServer>()};
    ScriptPair record_{scripts().record};
    ScriptPair read_{scripts().read};
    ScriptPair retract_{scripts().retract};
    ScriptPair count_{scripts().count};
    ScriptPair counts_{scripts().counts};
    CallSettings settings_;
    std::string user_;
    std::string type_;
    std::array<std::string, 2> answers_;
};

} // namespace unread::test

class ShortPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void answersAndStoresAsTheGeneralPathDoes_data() {
        QTest::addColumn<unsigned>("seed");
        for (const unsigned seed : {0U, 1U, 2U, 3U, 4U, 8U, 9U}) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }

    void answersAndStoresAsTheGeneralPathDoes() {
        QFETCH(unsigned, seed);
        BothPaths paths(seed);
        for (int step = 0; step < 1200; ++step) {
            const auto [taken, general] = paths.step();
            QVERIFY2(taken == general, ("step " + std::to_string(step) + "\n" + taken + "\n" + general).c_str());
        }
        QVERIFY(paths.countsAlone > 300);
    }

    void takesTheUsualMessagesOfEachScheme() {
        for (const Scheme scheme : allSchemes) {
            ServerClock clock;
            auto server = clock.start<TestServer>();
            clock.stopAt(systemTime());
            const CallSettings settings{.scheme = std::string(schemeNames(scheme)),
                                        .cap = scheme == Scheme::Timed ? 20 : 6};
            const auto record = [&](const std::string& type, int id) {
                return CallLists().add("u", type, {idOf(id), ""}).send(server, scripts().record, settings.joined());
            };
            // Only a short path answers with a count alone.
            for (int id = 1; id <= 20; ++id, clock.advance(8h)) {
                const std::string count = std::to_string(scheme == Scheme::Packed ? std::min(id, settings.cap) : id);
                QCOMPARE(record("trade", id), count);
                QCOMPARE(record("trade", std::max(1, id - 1)), "-" + count);
                QCOMPARE(record("item", 0), std::string(id == 1 ? "1" : "-1"));
                QCOMPARE(CallLists().add("u", "trade").send(server, scripts().count, settings.joined()), count);
            }
        }
    }

    void refusesJoinedSettingsThatAreCutShortOrOutOfRange() {
        TestServer server;
        const CallLists message = CallLists().add("u", "trade", {"a", ""});
        const std::string refused = "failed " + std::to_string(static_cast<int>(ErrorKind::InvalidInput));
        const std::string whole = CallSettings().joined().front();
        for (std::size_t size = 0; size < whole.size(); ++size) {
            QCOMPARE(message.send(server, scripts().record, {whole.substr(0, size)}), refused);
        }
        for (const CallSettings& settings : {CallSettings{.scheme = "odd"}, {.retention = 0}, {.cap = 1001}}) {
            QCOMPARE(message.send(server, scripts().record, settings.joined()), refused);
        }
        QCOMPARE(message.send(server, scripts().record, {"\2" + whole.substr(1)}), refused);
        QCOMPARE(server.integer({"DBSIZE"}), 0);
    }
};

UNREAD_SUITE(ShortPathTest)
#include "short_path_test.moc"
