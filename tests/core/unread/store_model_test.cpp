#include "support/server_clock.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"

#include <random>

using namespace unread;
using namespace unread::test;

namespace {

constexpr std::int64_t modelCap = 8;

/// One list as the manual's table of stored keys describes it.
struct ModelList {
    std::optional<Scheme> holder{}; ///< Empty for nothing stored, or a counter alone.
    std::set<std::string> ids{};
    std::int64_t count = 0;
    std::vector<std::string> retracted{}; ///< What a timed list remembers, also when it is empty.

    static bool isEntry(std::optional<Scheme> scheme) { return scheme && isPerUser(traitsOf(*scheme).holder); }

    [[nodiscard]] Scheme scheme(Scheme next) const {
        return holder.value_or(next == Scheme::Set && count > 0 ? Scheme::SetCounter : next);
    }

    /// How many of `ids` a scheme that keeps only some of them still holds.
    [[nodiscard]] std::size_t idsKept(bool migrated) const {
        const bool bounded = isEntry(holder) || (migrated && holder == Scheme::Bloom);
        return bounded ? std::min<std::size_t>(ids.size(), modelCap) : ids.size();
    }

    bool record(const std::string& id, Scheme next) {
        if (holder == Scheme::Timed && count == 0 && next != Scheme::Timed) {
            *this = {};
        }
        holder = scheme(next);
        const bool isNew = ids.insert(id).second;
        count += isNew ? 1 : 0;
        count = holder == Scheme::Packed ? std::min(count, modelCap) : count;
        return isNew;
    }

    void remember(const std::string& id) {
        retracted.push_back(id);
        retracted.erase(retracted.begin(), retracted.end() - std::min(modelCap, std::ssize(retracted)));
    }

    /// The time of a read is kept like a retraction.
    std::int64_t read(bool notesTime = false) {
        if (notesTime) {
            holder = Scheme::Timed;
            std::erase(retracted, "");
            remember("");
        }
        const ModelList left{retracted.empty() ? std::nullopt : holder, {}, 0, retracted};
        return std::exchange(*this, left).count;
    }

    bool retract(const std::string& id, Scheme next) {
        const bool held = ids.erase(id) > 0;
        if (scheme(next) == Scheme::Timed) {
            holder = Scheme::Timed;
            const bool first = std::ranges::count(retracted, id) == 0;
            if (first) {
                remember(id);
            }
            const bool falls = held || (first && count > std::ssize(ids));
            count -= falls ? 1 : 0;
            return falls;
        }
        count -= held && (holder != Scheme::Packed || count < modelCap) ? 1 : 0;
        holder = count == 0 || (ids.empty() && holder != Scheme::Packed) ? std::nullopt : holder;
        return held;
    }

    ChangeOutcome clear() {
        const bool had = !ids.empty() || holder == Scheme::Bloom;
        ids.clear();
        holder = isEntry(holder) ? holder : std::nullopt;
        return had ? ChangeOutcome::Changed : ChangeOutcome::Unchanged;
    }

    ChangeOutcome migrate(Scheme target, bool forget, Scheme next) {
        if (holder == Scheme::Timed && target != Scheme::Timed && count == 0) {
            *this = {};
            return ChangeOutcome::Changed;
        }
        if (holder == target || count == 0 || (!holder && !isEntry(target))) {
            return ChangeOutcome::Unchanged;
        }
        if (holder && traitsOf(*holder).listsIds) {
            if (target == Scheme::Set && std::min(modelCap, std::ssize(ids)) != std::min(modelCap, count)) {
                return ChangeOutcome::Waits;
            }
            holder = target;
            count = target == Scheme::Set ? std::ssize(ids) : count;
        } else if (forget || (ids.empty() && holder != Scheme::Bloom)) {
            ids.clear();
            // Without ids only the count is stored, and an empty filter if the next id would otherwise go elsewhere.
            retracted.clear();
            const bool stored = isEntry(target) || (target == Scheme::Bloom && next != Scheme::Bloom);
            holder = stored ? std::optional(target) : std::nullopt;
        } else {
            return ChangeOutcome::Waits;
        }
        count = target == Scheme::Packed ? std::min(count, modelCap) : count;
        return ChangeOutcome::Changed;
    }
};

} // namespace

class StoreModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomOperationsMatchTheModel_data() {
        QTest::addColumn<unsigned>("seed");
        for (const unsigned seed : {1U, 2U, 3U}) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }

    void randomOperationsMatchTheModel() {
        QFETCH(unsigned, seed);
        std::mt19937 random(seed);
        // It stands still, so that no packed day ends during the test.
        ServerClock clock;
        clock.stopAt(systemTime());
        auto servers = clock.start<TestFleet>(2U);
        servers.spec.config.settings.cap = modelCap;
        const auto fleet = servers.open();
        Store& store = fleet->store();
        ListEditor editor(fleet->keyspace());
        SchemeChoices choices(fleet->keyspace());
        std::map<std::string, std::map<std::string, ModelList>> model;
        std::map<std::string, Scheme> pins;
        Scheme fallback = usualScheme;

        for (int step = 0; step < 1500; ++step) {
            const ListId id{servers.userOn(random() % 2), random() % 2 == 0 ? "trade" : "item"};
            ModelList& list = model[id.user][id.type];
            const Scheme any = allSchemes.at(random() % allSchemes.size());
            const auto next = [&] { return pins.contains(id.user) ? pins.at(id.user) : fallback; };
            const auto roll = random() % 100;
            const std::string where = "step " + std::to_string(step) + ", roll " + std::to_string(roll);
            bool migrated = false;
            const std::string message = idOf(static_cast<std::int64_t>(random() % 30));
            if (roll < 15 && list.holder == Scheme::Bloom) {
                VERIFY_FAILS(store.retract(id.user, id.type, message), Unsupported, "Bloom filter");
            } else if (roll < 15) {
                QVERIFY2(store.retract(id.user, id.type, message).removed == list.retract(message, next()),
                         where.c_str());
            } else if (roll < 72) {
                QVERIFY2(store.record(id.user, id.type, message).isNew == list.record(message, next()), where.c_str());
            } else if (roll < 77) {
                QCOMPARE(store.markRead(id.user, id.type), list.read(next() == Scheme::Timed));
            } else if (roll < 78) {
                QCOMPARE(store.markRead(id.user), model[id.user]["trade"].read() + model[id.user]["item"].read());
            } else if (roll < 93) {
                const Change change{roll < 81 ? Action::Clear : Action::Migrate, any, random() % 3 == 0};
                const ChangeOutcome expected = roll < 81 ? list.clear() : list.migrate(any, change.forgetIds, next());
                const ListInfo before = ListReader(fleet->keyspace()).read(id);
                QVERIFY2(!before.exists || forecast(before, change, fleet->keyspace()).outcome == expected,
                         where.c_str());
                QVERIFY2(editor.apply(id, change).outcome == expected, where.c_str());
                migrated = expected == ChangeOutcome::Changed;
            } else if (roll < 96) {
                choices.pin(id.user, pins[id.user] = any);
            } else if (roll < 98) {
                QCOMPARE(choices.unpin(id.user), pins.erase(id.user) == 1);
            } else {
                choices.setDefaultScheme(fallback = any);
            }

            // Which ids a bounded scheme keeps is its own choice; how many is not.
            if (const std::size_t kept = list.idsKept(migrated); migrated || kept < list.ids.size()) {
                std::erase_if(list.ids, [&](const auto& held) { return !store.contains(id.user, id.type, held); });
                QVERIFY2(list.ids.size() == kept, where.c_str());
            }
            const ListInfo read = ListReader(fleet->keyspace()).read(id);
            QVERIFY2(store.count(id.user, id.type) == list.count && read.count == list.count, where.c_str());
            QVERIFY2(store.counts(id.user)[id.type] == list.count, where.c_str());
            QVERIFY2(read.scheme == list.scheme(next()) && !read.lacksLifetime && !read.problem, where.c_str());
        }
    }
};

UNREAD_SUITE(StoreModelTest)
#include "store_model_test.moc"
