#include "support/exercise.h"

#include "ops/fleet/status/status.h"
#include "ops/lists/census/census.h"
#include "support/source_files.h"
#include "unread/list_reader.h"

#include <QStandardPaths>

#include <thread>

namespace unread::test {

void waitUntil(const std::string& what, const std::function<bool()>& holds) {
    const auto deadline = SteadyClock::now() + std::chrono::minutes(1);
    for (auto result = attempt(holds); !result.ok() || !result.value(); result = attempt(holds)) {
        if (SteadyClock::now() > deadline) {
            throw Error(ErrorKind::Cancelled, "gave up waiting until " + what +
                                                  (result.ok() ? "" : std::string(": ") + result.error().what()));
        }
        std::this_thread::sleep_for(Millis(10));
    }
}

QString toolPath(const QString& name) {
    const QString folders = qEnvironmentVariable("UNREAD_TOOLS") + ":/usr/bin:/usr/sbin";
    return QStandardPaths::findExecutable(name, folders.split(':', Qt::SkipEmptyParts));
}

void addDocumentedUsers(redis::Node& node) {
    const auto blocks = codeBlocks("deployments.md", "redis");
    QCOMPARE(blocks.size(), 2U);
    for (const std::string& block : blocks) {
        redis::Command command(std::initializer_list<std::string_view>{});
        for (const QByteArray& word : QByteArray::fromStdString(block).simplified().split(' ')) {
            command.add(word.toStdString());
        }
        node.call(command);
    }
}

void waitForReplication(redis::Node& primary, redis::Node& replica) {
    const auto infoOf = [](redis::Node& node) { return redis::Info(node.call({"INFO", "replication"}).text()); };
    const auto offset = infoOf(primary).number("master_repl_offset");
    waitUntil("the replica has caught up", [&] {
        const redis::Info info = infoOf(replica);
        return info.text("master_link_status") == "up" && info.number("slave_repl_offset") >= offset;
    });
}

ops::JobReport Operator::preview(const ops::JobSpec& spec) {
    ops::JobControl control;
    return ops::previewJob(fleet, spec, &journal, control);
}

ops::JobReport Operator::run(const ops::JobSpec& spec) {
    ops::JobControl control;
    return ops::runJob(fleet, spec, &journal, control);
}

ListInfo Operator::list(const std::string& user, const std::string& type) {
    return ListReader(fleet.keyspace()).read({user, type});
}

void exerciseFleet(FleetSpec spec, std::size_t instances) {
    const bool twoStores = spec.config.counters.has_value();
    spec.config.settings.scheme = twoStores ? Scheme::SetCounter : Scheme::Set;
    Operator console(std::move(spec));
    // A set that is saved in pages, and names that could upset a hash tag.
    const std::map<std::string, std::int64_t> sizes{{"big", 700}, {"}{", 3}, {"{}", 4}, {"a", 1}, {"b", 50}, {"c", 99}};
    ListFigures badges;
    for (const auto& [user, size] : sizes) {
        fill(console.store(), user, "trade", size);
        QCOMPARE(console.store().record(user, "item", "x").count, 1);
        QVERIFY(!console.store().record(user, "item", "x").isNew && console.store().contains(user, "item", "x"));
        badges[user + "/trade"] = console.store().badge(size);
        badges[user + "/item"] = "1";
    }
    const ops::FleetStatus status = ops::readFleetStatus(console.fleet);
    QCOMPARE(status.instances.size(), instances);
    QCOMPARE(status.upCount(), instances);
    const auto census = ops::takeCensus(console.fleet);
    QVERIFY(census->complete());
    QCOMPARE(census->users.value, std::ssize(sizes));
    QCOMPARE(census->lists.value, std::ssize(badges));

    const ListFigures contents = contentsOf(console.fleet);
    for (const ops::JobSpec& job :
         {migrating(Scheme::Bloom), migrating(twoStores ? Scheme::Bloom : Scheme::Packed, {.users = {"big", "}{"}}),
          clearing(), ops::JobSpec{.kind = ops::JobKind::Cleanup, .selection = {.minSize = 50}}}) {
        const ops::JobReport done = console.run(job);
        VERIFY_DONE(done);
        QVERIFY(done.totals.changed >= 3 && contentsOf(console.fleet) != contents);
        QCOMPARE(badgesOf(console.fleet), badges);
        VERIFY_DONE(console.run(undoing(done)));
        QCOMPARE(contentsOf(console.fleet), contents);
    }
    VERIFY_DONE(console.run(migrating(Scheme::Bloom, {.types = {"item"}})));
    for (const auto& [user, size] : sizes) {
        QCOMPARE(console.store().record(user, "item", "y").count, 2);
        QCOMPARE(console.store().markRead(user), size + 2);
    }
    QVERIFY(badgesOf(console.fleet).empty());
}

} // namespace unread::test
