#include "ui/fleet/instance_users.h"

#include "ui/session/census_banner.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

constexpr std::size_t usersListed = 100;

} // namespace

InstanceUsers::InstanceUsers(Session& session)
    : session_(session), model_(new RowModel<ops::UserTotal>(columns(), this, [](const ops::UserTotal& total) {
          return ops::displayText(total.user);
      })) {
    auto* table = new Table(model_, "instanceUsers", tr("The instance's biggest users"));
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->viewport()->setCursor(Qt::PointingHandCursor);
    view_ = named(new StateView(table), "instanceUsersState");
    setLayout(vbox({new CensusBanner(session, view_), {view_, 1}}));
    const auto open = [this](const QModelIndex& index) { Q_EMIT session_.requestUser(model_->at(index.row()).user); };
    connect(table, &Table::clicked, this, open);
    connect(table, &Table::activated, this, open);
    connect(&session, &Session::censusChanged, this, &InstanceUsers::reload);
}

std::vector<RowModel<ops::UserTotal>::Column> InstanceUsers::columns() const {
    using Total = const ops::UserTotal&;
    const auto share = [this](Total total) {
        const double ratio =
            static_cast<double>(total.share.bytes) / static_cast<double>(std::max<std::int64_t>(allBytes_, 1));
        return Cell{.text = percentText(ratio), .number = ratio, .color = Color::Series1, .bar = ratio};
    };
    return {
        {{tr("User")}, [](Total total) { return Cell{.text = ops::displayText(total.user), .color = Color::Accent}; }},
        {{tr("Lists"), 90, Qt::AlignRight}, [](Total total) { return countCell(total.share.lists); }},
        {{tr("Memory"), 120, Qt::AlignRight}, [](Total total) { return bytesCell(total.share.bytes); }},
        {{tr("Share of this instance's lists")}, share},
    };
}

void InstanceUsers::setInstance(const std::string& address) {
    if (std::exchange(address_, address) != address) {
        model_->setRows({});
        reload();
    }
}

void InstanceUsers::reload() {
    const auto census = session_.census();
    if (!census || address_.empty()) {
        return;
    }
    if (model_->rows().empty()) {
        view_->showLoading(tr("Ranking users…"));
    }
    ranking_.start([census, address = address_](
                       const auto&) { return ops::biggestUsers(*census, {.instances = {address}}, usersListed); },
                   [this, census](Result<std::vector<ops::UserTotal>> users) {
                       const auto own = std::ranges::find(census->instances, address_, &ops::InstanceCensus::address);
                       allBytes_ = own == census->instances.end() ? 0 : own->unread.bytes;
                       if (!users.ok()) {
                           return view_->showFailed(tr("The users could not be ranked"),
                                                    sentence(users.error().phrase()));
                       }
                       model_->setRows(std::move(users).value());
                       if (model_->rows().empty()) {
                           view_->showEmpty("users", tr("No lists were found on this instance"));
                       } else {
                           view_->showContent();
                       }
                   });
}

} // namespace unread::ui
