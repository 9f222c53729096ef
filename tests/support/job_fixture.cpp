#include "support/job_fixture.h"

#include "demo/population.h"
#include "ops/jobs/memory_change.h"
#include "ops/lists/census/census.h"
#include "unread/list_reader.h"

namespace unread::test {
namespace {

template <class Figure>
ListFigures figuresOf(ops::Fleet& fleet, const Figure& figure) {
    const auto census = ops::takeCensus(fleet, {.fullSpeed = true});
    if (!census->failures.empty()) {
        throw Error(census->failures.front());
    }
    ListFigures figures;
    for (ops::ListTable::Index i = 0; i < census->table.size(); ++i) {
        const ops::ListRow row = census->table[i];
        figures[std::string(row.user) + "/" + std::string(row.type)] = figure(row);
    }
    return figures;
}

std::shared_ptr<ops::Fleet> openForJobs(TestFleet& servers, Scheme scheme) {
    Settings& settings = servers.spec.config.settings;
    settings.scheme = scheme;
    settings.types = demo::Population::types();
    settings.defaultRefresh = Millis(20);
    return servers.open();
}

} // namespace

ListFigures badgesOf(ops::Fleet& fleet) {
    return figuresOf(fleet, [&](const ops::ListRow& row) { return fleet.settings().badge(row.count.value_or(-1)); });
}

ListFigures contentsOf(ops::Fleet& fleet) {
    return figuresOf(fleet, [](const ops::ListRow& row) {
        return std::string(schemeNames(row.scheme)) + " " + std::to_string(row.count.value_or(-1)) + " " +
               std::to_string(row.setSize.value_or(-1)) + " " + std::to_string(row.fillRatio.value_or(-1));
    });
}

ops::JobSpec clearing(ops::Selection selection) {
    return {.kind = ops::JobKind::Clear, .selection = std::move(selection)};
}

ops::JobSpec migrating(Scheme target, ops::Selection selection, bool forgetIds) {
    return {.kind = ops::JobKind::Migrate, .selection = std::move(selection), .target = target, .forgetIds = forgetIds};
}

ops::JobSpec undoing(const ops::JobReport& done) {
    return {.kind = ops::JobKind::Undo, .undoes = done.id};
}

JobFixture::JobFixture(std::size_t shards, Scheme scheme) : servers(shards), fleet(openForJobs(servers, scheme)) {}

void JobFixture::populate(std::int64_t users, std::int64_t longestList) {
    demo::loadPopulation(store(), {.longestList = longestList}, users);
}

ops::JobReport JobFixture::preview(const ops::JobSpec& spec) {
    ops::JobControl control;
    return ops::previewJob(*fleet, spec, &journal, control);
}

ops::JobReport JobFixture::run(const ops::JobSpec& spec) {
    ops::JobControl control;
    return ops::runJob(*fleet, spec, &journal, control);
}

ops::JobReport JobFixture::resume(const ops::JobReport& stopped) {
    ops::JobControl control;
    return ops::resumeJob(*fleet, stopped.id.value_or(0), journal, control);
}

ListInfo JobFixture::list(const std::string& user, const std::string& type) const {
    return ListReader(fleet->keyspace()).read({user, type});
}

std::int64_t JobFixture::usedMemory() const {
    std::int64_t used = 0;
    for (const ops::MemoryChange& instance : ops::measureMemory(*fleet)) {
        used += instance.before.value_or(0);
    }
    return used;
}

std::string troubleOf(const ops::JobReport& report) {
    std::string text(ops::jobStateNames(report.state));
    for (const Phrase& error : report.errors) {
        text += "; " + error.english();
    }
    return report.remarks.empty() ? text : text + "; " + report.remarks.front().text.english();
}

} // namespace unread::test
