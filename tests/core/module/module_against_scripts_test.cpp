#include "module_calls.h"
#include "redis/info.h"
#include "support/exercise.h"
#include "support/server_clock.h"

#include <random>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

namespace unread::test {

/// What a run of random steps does besides valid calls on timed lists.
enum class Mischief : std::uint8_t { None, OtherSettings, DamagedValues, MangledCalls };

/// Two servers that are sent the same calls. The first has the module, and its scripts get only what that leaves.
class ModuleAndScripts {
public:
    ModuleAndScripts(unsigned seed, Mischief mischief) : random_(seed), mischief_(mischief) {
        clock_.stopAt(std::chrono::sys_days(std::chrono::year(2031) / 1 / 1) + Millis(random_() % 100'000));
        // A short retention has ties and ends at every turn, and a long one has wide stamps.
        settings_ = {.scheme = "timed", .retention = pick<std::int64_t>({604'800'000, 6'400, 3'000'000'001})};
        settings_.cap = pick<int>({3, 6, 100});
        usualRetention_ = settings_.retention;
    }

    /// Takes a random step, and gives what each server then answered and held.
    std::array<std::string, 2> step() {
        user_ = pick<std::string>({"u", "v"});
        answers_ = {};
        const auto roll = random_() % 100;
        if (roll < 4 && mischief_ >= Mischief::DamagedValues) {
            damage();
        } else if (roll < 7 && mischief_ >= Mischief::OtherSettings) {
            changeSettings();
        } else if (roll < 8) {
            for (const char* type : {"trade", "item", "x"}) {
                both(redis::Command{"DEL"}.addAll(CallLists::keysOf(user_, type)));
            }
        } else if (roll < 18) {
            passTime();
        } else if (roll < 30) {
            call(scripts().retract, someMessages());
        } else if (roll < 37) {
            call(scripts().read, someTypes(CallLists(), {anyTime()}));
        } else {
            call(scripts().record, someMessages());
        }
        call(scripts().count, CallLists().add(user_, anyType()));
        CallLists lists = someTypes(CallLists(), {});
        user_ = user_ == "u" ? "v" : "u";
        call(scripts().counts, random_() % 2 == 0 ? lists : someTypes(lists, {}));
        return {answers_[0] + allBytesOf(withModule), answers_[1] + allBytesOf(plain_)};
    }

    /// A server without the module, whose clock is the same.
    TestServer plainServer(const QStringList& arguments = {}) { return clock_.start<TestServer>(arguments); }

    int taken = 0;
    int left = 0;

private:
    template <class Value>
    Value pick(const std::vector<Value>& choices) {
        return choices[random_() % choices.size()];
    }
    bool sometimes(unsigned oneIn) { return mischief_ >= Mischief::DamagedValues && random_() % oneIn == 0; }
    std::int64_t upTo(std::int64_t most) { return std::uniform_int_distribution<std::int64_t>(0, most)(random_); }

    std::string anyType() { return sometimes(200) ? std::string(129, 't') : pick<std::string>({"trade", "item", "x"}); }

    std::string anyTime() {
        if (sometimes(50)) {
            return pick<std::string>({"soon", "1.5", " 7", "-1", "0", "1e12", "0x10", "99999999999999999999", "nan",
                                      std::to_string(unixMillis(clock_.now() + 5min + Millis(random_() % 2)))});
        }
        const std::int64_t hundredth = usualRetention_ / 100;
        const auto age = pick<std::int64_t>({0, 0, upTo(3), -upTo(std::min<std::int64_t>(hundredth, 300'000)),
                                             hundredth * upTo(10), hundredth * upTo(110), upTo(usualRetention_)});
        return random_() % 5 == 0 ? "" : std::to_string(unixMillis(clock_.now()) - age);
    }

    CallLists someMessages() {
        CallLists lists;
        do {
            const std::string id = sometimes(100) ? std::string(random_() % 2 * 1025, 'i') : std::to_string(upTo(14));
            lists.add(lists.keys.empty() ? user_ : pick<std::string>({"u", "v"}), anyType(), {id, anyTime()});
        } while (random_() % 3 == 0);
        return lists;
    }

    CallLists someTypes(CallLists lists, const std::vector<std::string>& more) {
        using Types = std::vector<std::string>;
        for (const auto& type : pick<Types>({{anyType()}, {""}, {"trade", "item", ""}, {"x", "trade"}})) {
            lists.add(user_, type, more);
        }
        return lists;
    }

    void passTime() {
        const auto most = usualRetention_ / pick<std::int64_t>({1, 10, 10, 100, 100, 1000});
        // Only mischief sets the clock back.
        clock_.advance(Millis(upTo(most) - (mischief_ == Mischief::None ? 0 : most / 10)));
        // Redis 8 may or may not drop a key just at its end, and each server has its own time for dropping one.
        for (const std::string& key : plain_.call({"KEYS", "*"}).texts()) {
            clock_.advance(Millis(plain_.integer({"PTTL", key}) <= 0 ? 1 : 0));
        }
        both({"SCAN", "0", "COUNT", "1000"});
    }

    void changeSettings() {
        settings_.cap = pick<int>({2, 3, 6, 100});
        settings_.retention = usualRetention_ * pick<std::int64_t>({2, 2, 2, 1, 4, 8}) / 2;
        const auto scheme = pick<std::string>({"timed", "timed", "set", "bloom", "packed", "none", "none", "none"});
        both(scheme == "none" ? redis::Command{"DEL", "ur:{" + user_ + "}:pin"}
                              : redis::Command{"SET", "ur:{" + user_ + "}:pin", scheme});
    }

    void damage() {
        const std::string key = "ur:{" + user_ + "}";
        const std::string type = random_() % 4 == 0 ? "" : anyType();
        const auto stored = attempt([&] { return plain_.call({"HGET", key, type}).bytes; });
        std::string field = stored.ok() && !stored.value().empty() ? stored.value() : std::string(21, '\1');
        const std::size_t at = random_() % field.size();
        switch (random_() % 10) {
        case 0:
            return both({pick<std::string>({"SET", "SADD", "LPUSH"}), pick(CallLists::keysOf(user_, type)), "7"});
        case 1:
            field.resize(pick<std::size_t>({at, 0, 12, 21, 29}));
            break;
        case 2:
            field.insert(at, field.substr(field.size() - std::min<std::size_t>(field.size(), 8 + random_() % 2)));
            break;
        case 3:
            field[at] = pick<char>({'\0', '\1', '\2', '\x81', '\xff'});
            break;
        default:
            field[at] = static_cast<char>(field[at] ^ 1 << random_() % 8);
        }
        both({"HSET", key, type, field});
        // The scripts' short paths trust a key to last as long as its fields.
        both({"PEXPIRE", key, "3000000000000"});
    }

    void mangle(CallLists& lists) {
        std::vector<std::string>& words = random_() % 3 == 0 ? lists.keys : lists.arguments;
        std::string& word = words[random_() % words.size()];
        switch (random_() % 4) {
        case 0:
            words.pop_back();
            break;
        case 1:
            words.push_back(std::string(word));
            break;
        default:
            // No list's user key becomes another's set, where the order of their calls would tell.
            word = &words == &lists.keys ? word + "?" : pick<std::string>({"", "7", std::string(1, '\0'), "trade"});
        }
    }

    void both(const redis::Command& command) {
        (void)attempt([&] { return withModule.call(command); });
        (void)attempt([&] { return plain_.call(command); });
    }

    /// With an element for each message, also where a short path answers with a count alone.
    redis::Reply send(TestServer& server, const redis::Script& script, const CallLists& lists, bool byModule) {
        using Kind = redis::Reply::Kind;
        redis::Command call(script, lists.keys.size());
        call.addAll(lists.keys).addAll(settings_.joined()).addAll(lists.arguments);
        call = byModule ? moduleCall(script, lists, settings_) : call;
        const redis::Node::Item item{&call};
        redis::Reply reply = server.node().exchange({&item, 1}).front().value();
        if (reply.kind != Kind::Integer) {
            return reply;
        }
        const redis::Reply state{Kind::Integer, reply.number > 0 ? 1 : 0};
        const redis::Reply count{Kind::Integer, std::abs(reply.number)};
        return {Kind::Array,
                0,
                "",
                {&script == &scripts().record ? redis::Reply{Kind::Array, 0, "", {state, count}} : count}};
    }

    void call(const redis::Script& script, CallLists lists) {
        if (mischief_ == Mischief::MangledCalls && random_() % 8 == 0) {
            mangle(lists);
        }
        redis::Reply reply = send(withModule, script, lists, true);
        CallLists rest;
        for (std::size_t i = 0; i < reply.elements.size(); ++i) {
            if (reply.at(i).isNil()) {
                std::ranges::copy(std::span(lists.keys).subspan(5 * i, 5), std::back_inserter(rest.keys));
                std::ranges::copy(std::span(lists.arguments).subspan(3 * i, 3), std::back_inserter(rest.arguments));
            }
        }
        ++(reply.isNil() || !rest.keys.empty() ? left : taken);
        if (reply.isNil()) {
            reply = send(withModule, script, lists, false);
        } else if (!rest.keys.empty()) {
            const redis::Reply others = send(withModule, script, rest, false);
            std::size_t next = 0;
            for (redis::Reply& one : reply.elements) {
                one = one.isNil() ? others.at(next++) : one;
            }
        }
        answers_[0] += textOf(script, reply) + "; ";
        answers_[1] += textOf(script, send(plain_, script, lists, false)) + "; ";
        history += moduleCommandFor(script);
        std::ranges::for_each(lists.arguments, [this](const std::string& word) { history += " " + inQuotes(word); });
    }

    /// Each server has its own order for the fields of a big hash, so a user's counts are sorted.
    static std::string textOf(const redis::Script& script, const redis::Reply& reply) {
        if (&script != &scripts().counts || reply.elements.empty()) {
            return CallLists::textOf(reply);
        }
        std::vector<std::string> parts;
        const bool ofOneUser = reply.at(0).kind == redis::Reply::Kind::Text;
        for (std::size_t i = 0; i < reply.elements.size(); i += ofOneUser ? 2 : 1) {
            parts.push_back(ofOneUser ? reply.at(i).bytes + CallLists::textOf(reply.at(i + 1))
                                      : std::to_string(i) + ":" + textOf(script, reply.at(i)));
        }
        std::ranges::sort(parts);
        return std::accumulate(parts.begin(), parts.end(), std::string());
    }

    std::mt19937 random_;
    Mischief mischief_;
    ServerClock clock_;
    CallSettings settings_;
    std::int64_t usualRetention_ = 0;
    std::string user_;
    std::array<std::string, 2> answers_;
    TestServer plain_ = plainServer();

public:
    TestServer withModule = forModule([this] { return plainServer(loadingModule()); });
    std::string history; ///< The calls since it was last cleared.
};

} // namespace unread::test

/// UNREAD_MODULE_SEEDS asks for more seeds.
class ModuleAgainstScriptsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyReplyAndEveryByteAgree_data() {
        QTest::addColumn<int>("mischief");
        QTest::addColumn<int>("seed");
        const std::array names{"sound", "other settings", "damaged values", "mangled calls"};
        for (int seed = 0; seed < std::max(8, qEnvironmentVariableIntValue("UNREAD_MODULE_SEEDS")); ++seed) {
            QTest::addRow("%s %d", names.at(static_cast<std::size_t>(seed % 4)), seed) << seed % 4 << seed;
        }
    }

    void everyReplyAndEveryByteAgree() {
        QFETCH(const int, mischief);
        QFETCH(const int, seed);
        ModuleAndScripts servers(static_cast<unsigned>(seed), static_cast<Mischief>(mischief));
        for (int step = 0; step < 600; ++step) {
            servers.history.clear();
            const auto [byModule, byScripts] = servers.step();
            if (byModule != byScripts) {
                qWarning("step %d: %s\n%s\n%s", step, servers.history.c_str(), byModule.c_str(), byScripts.c_str());
                QFAIL("the module, above, differs from the scripts");
            }
        }
        QCOMPARE_GT(servers.taken, 100);
        QCOMPARE(servers.left == 0, static_cast<Mischief>(mischief) == Mischief::None);
    }

    void aReplicaNeedsNoModule() {
        ModuleAndScripts servers(1, Mischief::None);
        servers.withModule.call({"CONFIG", "SET", "repl-diskless-sync-delay", "0"});
        TestServer replica =
            servers.plainServer({"--replicaof", "127.0.0.1", QString::number(servers.withModule.port())});
        waitForReplication(servers.withModule.node(), replica.node());
        for (int step = 0; step < 300; ++step) {
            (void)servers.step();
            if (step % 20 == 0) {
                waitForReplication(servers.withModule.node(), replica.node());
                QCOMPARE(allBytesOf(replica), allBytesOf(servers.withModule));
            }
        }
        QCOMPARE_GT(callsOf(replica.node(), "hset"), 100);
        QCOMPARE_GT(callsOf(replica.node(), "hdel"), 0);
        QCOMPARE(redis::Info(replica.call({"INFO", "stats"}).text()).number("unexpected_error_replies"), 0);
    }
};

UNREAD_SUITE(ModuleAgainstScriptsTest)
#include "module_against_scripts_test.moc"
