#include "bench/process_watch.h"
#include "ops/lists/census/census_query.h"
#include "ops/support/format.h"
#include "ui/jobs/job_runner.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/users/census_model.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QHeaderView>
#include <QTableView>

namespace unread::bench {
namespace {

/// The real window on a fleet, with a timer that notes the longest time for which its event loop did not turn.
class WatchedWindow {
public:
    explicit WatchedWindow(const FleetSpec& spec) {
        window_.resize(1440, 900);
        window_.show();
        await([shown = SteadyClock::now()] { return SteadyClock::now() > shown + Millis(1000); }); // Nobody is quicker.
        const auto isOpen = [&] {
            return window_.session() != nullptr && session().status().upCount() == spec.config.servers.endpoints.size();
        };
        openingStall = await(isOpen, [&] { window_.openFleet(spec); });
        const auto opened = SteadyClock::now();
        openingStall = std::max(openingStall, await([&] { return SteadyClock::now() > opened + Millis(1000); }));
    }

    Seconds openingStall{0};

    [[nodiscard]] ui::Session& session() const { return *window_.session(); }

    /// Runs the event loop until the condition holds. Gives its longest stall.
    static Seconds await(
        const std::function<bool()>& condition, const std::function<void()>& first = [] {}) {
        QEventLoop loop;
        QTimer ticker;
        auto last = SteadyClock::now();
        Seconds longest{0};
        QObject::connect(&ticker, &QTimer::timeout, [&] {
            const auto now = SteadyClock::now();
            longest = std::max<Seconds>(longest, now - std::exchange(last, now));
            if (condition()) {
                loop.quit();
            }
        });
        ticker.setTimerType(Qt::PreciseTimer);
        ticker.start(Millis(1));
        first();
        loop.exec();
        return longest;
    }

    struct Census {
        Seconds firstPicture{0};
        Seconds whole{0};
        Seconds stall{0};
    };

    Census takeCensus() {
        Census taken;
        const auto start = SteadyClock::now();
        taken.stall =
            await([&] { return session().census() != nullptr; }, [&] { Q_EMIT session().requestPage("users"); });
        taken.firstPicture = SteadyClock::now() - start;
        taken.stall = std::max(taken.stall, await([&] {
                                   return session().part<ui::CensusRunner>().phase() == ui::CensusRunner::Phase::Idle;
                               }));
        taken.whole = SteadyClock::now() - start;
        if (!session().census()->complete()) {
            throw Error(ErrorKind::Server, "the census is not complete");
        }
        return taken;
    }

    Seconds sortBy(ops::ListColumn column) {
        const auto tables = window_.findChildren<QTableView*>();
        QTableView* table = *std::ranges::find_if(
            tables, [](const QTableView* view) { return dynamic_cast<ui::CensusModel*>(view->model()) != nullptr; });
        bool sorted = false;
        const QObject listener;
        QObject::connect(table->model(), &QAbstractItemModel::modelReset, &listener, [&] { sorted = true; });
        return await(
            [&] { return sorted; },
            [&] { table->horizontalHeader()->setSortIndicator(static_cast<int>(column), Qt::AscendingOrder); });
    }

private:
    ui::MainWindow window_{{}};
};

void windowOnALargeFleet() {
    const std::int64_t lists = scaled(10'000'000);
    test::TestFleet servers(30);
    plantSmallSets(servers, lists);

    WatchedWindow window(servers.spec);
    const auto census = window.takeCensus();
    Seconds sortStall{0};
    const Seconds sorting = timeOf([&] { sortStall = window.sortBy(ops::ListColumn::Ttl); });
    sortStall = std::max(sortStall, window.sortBy(ops::ListColumn::User));
    const double megabytes = megabytesOf(QApplication::applicationPid(), "VmHWM");
    auto& jobs = window.session().part<ui::JobRunner>();
    const ops::Selection one{.instances = {servers.server().address()}};
    const Seconds jobStall =
        WatchedWindow::await([&] { return jobs.active().empty(); }, [&] { jobs.start({{.selection = one}}); });

    // The smaller census comes last, so that the peak above is that of one console.
    servers.flush();
    plantSmallSets(servers, lists / 10);
    const Seconds tenth = WatchedWindow(servers.spec).takeCensus().whole;

    report("First picture of " + ops::formatCount(lists) + " lists on 30 instances",
           fixed(census.firstPicture.count()) + " s", "1 s", census.firstPicture <= Seconds(1));
    report("Their whole census in the window",
           fixed(census.whole / tenth, 1) + "× the time for a tenth (" + fixed(census.whole.count(), 0) +
               " s against " + fixed(tenth.count(), 1) + " s); a sort takes " + fixed(sorting.count(), 1) + " s",
           "about 10×");
    report("Peak memory, with two sorts", fixed(megabytes, 0) + " MB", "350 MB", megabytes <= 350);
    const auto millis = [](Seconds stall) { return fixed(stall.count() * 1000, 0); };
    report("Longest stall of the event loop",
           millis(window.openingStall) + " ms in opening the fleet, " + millis(census.stall) + " in the census, " +
               millis(sortStall) + " in a sort, " + millis(jobStall) + " in a job",
           "30 ms", std::max({window.openingStall, census.stall, sortStall, jobStall}) <= Millis(30));
}

} // namespace

UNREAD_BENCH(windowOnALargeFleet)

} // namespace unread::bench
