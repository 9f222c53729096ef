#include "ui/move/move_tables.h"

#include "ops/support/format.h"
#include "ui/session/session.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <algorithm>

namespace unread::ui {
namespace {

Cell dataCell(const MoveServer& server) {
    if (!server.answers) {
        return badgeCell(MoveTables::tr("no answer"), Color::Critical);
    }
    switch (server.loss) {
    case ops::Loss::None:
        return badgeCell(MoveTables::tr("kept"), Color::Good);
    case ops::Loss::Evicted:
        return badgeCell(MoveTables::tr("evicted"), Color::Critical);
    case ops::Loss::Flushed:
        return badgeCell(MoveTables::tr("flushed"), Color::Critical);
    case ops::Loss::Restarted:
        return badgeCell(MoveTables::tr("restarted"), Color::Critical);
    case ops::Loss::CountersReset:
        return badgeCell(MoveTables::tr("in doubt"), Color::Warning);
    case ops::Loss::Unknown:
        break;
    }
    return {.text = noFigure(), .color = Color::Muted};
}

std::vector<RowModel<MoveServer>::Column> serverColumns(const Session& session) {
    const auto share = [&session](const MoveServer& server) {
        const ops::MemoryChange& one = server.memory;
        if (!one.before || !one.limit) {
            return Cell{.text = one.before ? MoveTables::tr("no limit") : noFigure(), .color = Color::Muted};
        }
        const double ratio = static_cast<double>(*one.before) / static_cast<double>(*one.limit);
        return Cell{
            .text = percentText(ratio, 0), .number = ratio, .color = colorOf(session.usageTone(ratio)), .bar = ratio};
    };
    return {{{MoveTables::tr("Instance")},
             [](const MoveServer& one) { return Cell{ops::displayText(one.memory.instance)}; }},
            {{MoveTables::tr("Data"), 100}, dataCell},
            {{MoveTables::tr("Used"), 80, Qt::AlignRight},
             [](const MoveServer& one) { return bytesCell(one.memory.before); }},
            {{MoveTables::tr("Of maxmemory"), 130, Qt::AlignRight}, share}};
}

std::vector<RowModel<ops::MoveWriter>::Column> writerColumns() {
    const auto phase = [](const ops::MoveWriter& writer) {
        const QString word = ops::displayText(writer.announcement.following.phase);
        if (writer.announcement.following.foreign) {
            return badgeCell(MoveTables::tr("other old fleet"), Color::Critical);
        }
        return writer.follows
                   ? badgeCell(word, Color::Good)
                   : badgeCell(word.isEmpty() ? MoveTables::tr("not following") : MoveTables::tr("still %1").arg(word),
                               Color::Critical);
    };
    return {{{MoveTables::tr("Host")},
             [](const ops::MoveWriter& one) { return Cell{ops::displayText(one.announcement.host)}; }},
            {{MoveTables::tr("Client"), 110},
             [](const ops::MoveWriter& one) { return Cell{ops::displayText(one.announcement.client)}; }},
            {{MoveTables::tr("Phase"), 130}, phase},
            {{MoveTables::tr("Missed writes"), 120, Qt::AlignRight},
             [](const ops::MoveWriter& one) { return countCell(one.announcement.following.faults.allMissed()); }}};
}

std::vector<RowModel<ops::ListRemark>::Column> differenceColumns() {
    return {{{MoveTables::tr("User"), 110},
             [](const ops::ListRemark& one) { return Cell{ops::displayText(one.list.user)}; }},
            {{MoveTables::tr("Type"), 80},
             [](const ops::ListRemark& one) { return Cell{ops::displayText(one.list.type)}; }},
            {{MoveTables::tr("Difference", "between two copies of a list")},
             [](const ops::ListRemark& one) { return Cell{.text = qs(one.text), .tip = qs(one.text)}; }}};
}

} // namespace

MoveTables::MoveTables(Session& session)
    : writers_(new RowModel<ops::MoveWriter>(writerColumns(), this,
                                             [](const ops::MoveWriter& one) { return qs(one.key()); })),
      writersView_(new StateView(new Table(writers_, "moveWriters", tr("The writers")))),
      writersCard_(named(new Card(tr("Writers"), writersView_), "moveWritersCard")),
      differences_(new RowModel<ops::ListRemark>(differenceColumns(), this)),
      differencesCard_(
          new Card(tr("Lists that differ"), new Table(differences_, "moveDifferences", tr("Lists that differ")))) {
    for (const Side side : bothSides) {
        const QString title = side == Side::Old ? tr("Old fleet") : tr("New fleet");
        servers_[side] = new RowModel<MoveServer>(serverColumns(session), this,
                                                  [](const MoveServer& one) { return qs(one.memory.instance); });
        fleets_[side] = new Card(title, new Table(servers_[side], side == Side::Old ? "moveOld" : "moveNew", title));
    }
    setLayout(vbox({{hbox({{fleets_.old, 1}, {fleets_.fresh, 1}}, space::m), 1},
                    {hbox({{writersCard_, 1}, {differencesCard_, 1}}, space::m), 1}},
                   space::m));
    // Their tables would ask for more height than a small window has.
    for (Card* card : {fleets_.old, fleets_.fresh, writersCard_, differencesCard_}) {
        card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        card->setMinimumHeight(170); // Three rows.
    }
    differencesCard_->hide();
}

void MoveTables::setStatus(const ops::MoveStatus& status, const BySide<std::vector<ops::MemoryChange>>& memory) {
    for (const Side side : bothSides) {
        std::optional<std::int64_t> used = 0;
        std::vector<MoveServer> servers;
        for (const ops::MemoryChange& instance : memory[side]) {
            MoveServer& server = servers.emplace_back(MoveServer{instance});
            for (const ops::ServerLook& look : status.servers[side]) {
                if (look.node->address() == instance.instance) {
                    server.answers = look.mark.ok() || look.mark.error().kind() == ErrorKind::Denied;
                    server.loss = look.lossSince(status.state.sides[side].marks);
                }
            }
            used = used && instance.before ? std::optional(*used + *instance.before) : std::nullopt;
        }
        servers_[side]->setRows(std::move(servers));
        QStringList facts;
        if (writesBoth(status.state.phase)) {
            facts << (side == sideRead(status.state.phase) ? tr("gives the badges") : tr("written, not read"));
        }
        if (used) {
            facts << tr("its servers use %1").arg(bytesText(used));
        }
        fleets_[side]->setNote(facts.join(" · "));
    }
    writers_->setRows(status.writers);
    if (status.writers.empty()) {
        writersCard_->setNote({});
        writersView_->showEmpty(
            "users", tr("No writer has announced itself"),
            tr("Each process of the service appears here once it is deployed with the first step's code."));
    } else {
        writersCard_->setNote(tr("%1 of %2 following")
                                  .arg(std::ranges::count_if(status.writers, &ops::MoveWriter::follows))
                                  .arg(status.writers.size()));
        writersView_->showContent();
    }
}

void MoveTables::setDifferences(std::vector<ops::ListRemark> lists) {
    differencesCard_->setHidden(lists.empty());
    differences_->setRows(std::move(lists));
}

} // namespace unread::ui
