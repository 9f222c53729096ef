#include "ui/user/user_page.h"

#include "ui/session/session.h"
#include "ui/user/erase_dialog.h"
#include "ui/user/explain_dialog.h"
#include "ui/user/list_detail.h"
#include "ui/user/user_jobs_view.h"
#include "ui/users/list_actions.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QTabBar>
#include <QTabWidget>

namespace unread::ui {
namespace {

constexpr Millis userReadInterval{3000};

} // namespace

UserPage::UserPage(Session& session)
    : Page(tr("User", "the page")), session_(session), stale_(new Banner("userStale")),
      refusal_(new Banner("userRefusal")), pin_(new Banner("userPin")), home_(new Banner("userHome")),
      unread_(new Stat(tr("Unread"), "userUnreadStat")), lists_(new Stat(tr("Lists"), "userListsStat")),
      memory_(new Stat(tr("Memory"), "userMemoryStat")),
      model_(
          new RowModel<ListInfo>(columns(), this, [](const ListInfo& list) { return ops::displayText(list.id.type); })),
      table_(new Table(model_, "userLists", tr("The user's lists"))),
      userActions_(new ListActions(session, "user", [this] { return ops::Selection{.users = {user_}}; })),
      listActions_(new ListActions(session, "list", [this] { return ops::Selection{.lists = {current()->id}}; })),
      detail_(new ListDetail(session)), jobs_(new UserJobsView(session)),
      explain_(makeButton(tr("Explain the badge…"), "explainBadge", ButtonRole::Primary, "search")),
      erase_(makeButton(tr("Erase…"), "userErase", ButtonRole::Normal, "trash")) {
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* tabs = named(new QTabWidget, "userTabs");
    tabs->tabBar()->setAccessibleName(tr("Lists or jobs"));
    tabs->addTab(boxed(vbox({{table_, 1},
                             hbox({{new ElidedLabel(tr("Only the selected list"), TextStyle::Body, Color::Muted), 1},
                                   listActions_})})),
                 tr("Lists"));
    tabs->addTab(jobs_, tr("Jobs that changed them"));
    auto* lists = new Card({}, tabs);
    lists->layout()->setContentsMargins(space::m, space::xs, space::m, space::s);
    QWidget* left = boxed(vbox({hbox({{unread_, 1}, {lists_, 1}, {memory_, 1}}), {lists, 1}}, space::m));
    left->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    detail_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_ = named(
        new StateView(boxed(vbox({stale_, refusal_, pin_, {hbox({{left, 13}, {detail_, 8}}, space::m), 1}}, space::m))),
        "userState");
    body()->addWidget(home_);
    body()->addWidget(view_, 1);
    addTool(userActions_);
    addTool(erase_);
    addTool(explain_);
    showTools(false);
    erase_->setEnabled(!session.readOnly());
    erase_->setToolTip(tr("Remove all that is kept of this user."));
    connect(erase_, &QPushButton::clicked, this, [this] { (new EraseDialog(session_, user_, window()))->open(); });
    explain_->setToolTip(tr("Hold the selected list against the ids that the database has as unread."));
    connect(explain_, &QPushButton::clicked, this,
            [this] { (new ExplainDialog(session_, current()->id, window()))->open(); });
    view_->showEmpty("user", tr("Look up a user"),
                     tr("Press Ctrl+K and type a name, or open a list from the table of all lists."),
                     {tr("Show the biggest lists"), [this] { Q_EMIT session_.requestLists({}); }});

    ticker_.setInterval(userReadInterval);
    connect(&ticker_, &QTimer::timeout, this, [this] {
        if (!reading_.running()) {
            read(false);
        }
    });
    connect(&session, &Session::requestUser, this, &UserPage::showUser);
    connect(&session, &Session::dataChanged, this, &UserPage::refresh);
    connect(detail_, &ListDetail::messageSent, this, &UserPage::refresh);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { presentCurrent(false); });
}

std::vector<RowModel<ListInfo>::Column> UserPage::columns() const {
    const auto ifStored = [](const std::function<Cell(const ops::ListRow&)>& cell) {
        return [cell](const ListInfo& list) { return list.exists ? cell(ops::rowOf(list)) : countCell(std::nullopt); };
    };
    const auto type = [](const ListInfo& list) {
        return Cell{.text = typeText(list.id.type), .color = list.exists ? Color::Text : Color::Muted};
    };
    const auto badge = [this](const ListInfo& list) {
        return list.exists ? ListCells::badge(ops::rowOf(list), session_.fleet()->settings())
                           : Cell{.text = "0", .number = 0, .color = Color::Muted};
    };
    const auto ids = [this](const ListInfo& list) {
        Cell cell = countCell(list.exists ? list.idsHeld() : std::nullopt);
        if (list.fillRatio && list.geometry) {
            const Tone tone = fillTone(*list.fillRatio, *list.geometry, list.count >= session_.fleet()->settings().cap);
            cell.text = cell.number ? "≈ " + cell.text : tr("full");
            cell.color = tone == Tone::Neutral ? Color::Text : colorOf(tone);
            cell.tip = tr("Estimated from a filter that is %1 full.").arg(percentText(list.fillRatio));
        }
        return cell;
    };
    const auto database = [this](const ListInfo& list) {
        if (!truth_ || !truth_->ok() || list.isUserMarker()) {
            return Cell{.text = noFigure(),
                        .color = Color::Muted,
                        .tip = truth_ && !truth_->ok() ? sentence(truth_->error().phrase()) : QString()};
        }
        const auto own = truth_->value().byType.find(list.id.type);
        const ops::WrongCount counts =
            own != truth_->value().byType.end() ? own->second.counts : ops::WrongCount{ops::AuditVerdict::Right};
        const QString text = qs(session_.fleet()->settings().badge(counts.wanted));
        Cell cell = isWrong(counts.verdict)
                        ? badgeCell("≠ " + text, Color::Critical)
                        : Cell{.text = text, .color = counts.wanted > 0 ? Color::Text : Color::Muted};
        cell.number = static_cast<double>(counts.wanted);
        cell.tip = isWrong(counts.verdict) ? tr("The database has another number of unread messages.") : QString();
        return cell;
    };
    return {{{tr("Type")}, type},
            {{tr("Badge"), 62, Qt::AlignRight}, badge},
            {{tr("Database"), 84, Qt::AlignRight}, database},
            {{tr("Scheme"), 104}, ifStored(ListCells::scheme)},
            {{tr("Ids"), 74, Qt::AlignRight}, ids},
            {{tr("Memory"), 84, Qt::AlignRight}, ifStored(ListCells::bytes)},
            {{tr("Expires in"), 104, Qt::AlignRight}, ifStored(ListCells::lifetime)},
            {{tr("Instance"), 136, Qt::AlignLeft, true}, ifStored(ListCells::instance)}};
}

void UserPage::showTools(bool shown) {
    for (QWidget* tool : std::initializer_list<QWidget*>{userActions_, erase_, explain_}) {
        tool->setVisible(shown);
    }
}

void UserPage::refresh() {
    if (isVisible()) {
        read(true);
    }
}

void UserPage::showEvent(QShowEvent* /*event*/) {
    ticker_.start();
    read(true);
}

void UserPage::hideEvent(QHideEvent* /*event*/) {
    ticker_.stop();
}

void UserPage::showUser(const std::string& user, const std::string& type) {
    user_ = user;
    wantedType_ = type;
    readAt_.reset();
    truth_.reset();
    asking_.cancel();
    model_->setRows({});
    setTitle(tr("User %1").arg(ops::displayText(user)));
    setNote({});
    refusal_->hide();
    home_->hide();
    locating_.cancel();
    showTools(false);
    jobs_->setUser(user);
    view_->showLoading(tr("Reading the user's lists…"));
    refresh();
    Q_EMIT wantsFront();
}

void UserPage::read(bool afresh) {
    if (!user_.empty()) {
        reading_.start([operations = session_.operations(),
                        user = user_](const auto&) { return operations.listsOfEveryType(user); },
                       [this, afresh](const Result<UserInfo>& user) {
                           if (user.ok()) {
                               present(user.value(), afresh);
                           } else {
                               presentFailure(user.error());
                           }
                       });
    }
}

void UserPage::askDatabase() {
    askedAt_ = SteadyClock::now();
    asking_.start(
        [operations = session_.operations(), user = user_](const std::stop_token& stop) {
            return operations.truthOf(user, stop).value_or(ops::UserTruth());
        },
        [this](Result<ops::UserTruth> truth) {
            truth_ = std::move(truth);
            model_->setRows(model_->rows());
        });
}

void UserPage::present(const UserInfo& user, bool afresh) {
    const bool hasDatabase = !session_.watcher().state().rules.database.url.empty();
    table_->showColumns(hasDatabase ? std::set{0, 1, 2, 3, 4, 5, 6, 7} : std::set{0, 1, 3, 4, 5, 6, 7});
    // The database is asked again when a badge changes, and otherwise seldom.
    const bool changed = !std::ranges::equal(user.lists, model_->rows(), {}, &ListInfo::count, &ListInfo::count);
    if (hasDatabase &&
        (afresh || (!asking_.running() && (changed || SteadyClock::now() > askedAt_ + 5 * userReadInterval)))) {
        askDatabase();
    }
    readAt_ = systemTime();
    stale_->hide();
    setNote(user.typesSampled ? tr("Types come from a sample, so a rare one may be missing.") : QString());
    presentTotals(user);
    presentHome(user);
    model_->setRows(user.lists);
    if (user.lists.empty()) {
        view_->showEmpty("user", tr("Nothing is stored for this user"),
                         tr("No type of message is known yet. Name the types in the fleet's settings to send one."));
        showTools(false);
        erase_->show(); // The journal may still have something.
        return;
    }
    if (current() == nullptr) {
        const auto troubled =
            std::ranges::find_if(user.lists, [cap = session_.fleet()->settings().cap](const ListInfo& list) {
                return list.problem || list.orphanedFilter() || (list.overfull() && list.count < cap);
            });
        const std::string& type = wantedType_.empty() && troubled != user.lists.end() ? troubled->id.type : wantedType_;
        table_->selectRow(
            type.empty() && troubled == user.lists.end() ? 0 : model_->rowOf(ops::displayText(type)).value_or(0));
    }
    presentCurrent(afresh);
    showTools(true);
    view_->showContent();
}

void UserPage::presentTotals(const UserInfo& user) {
    const Settings& settings = session_.fleet()->settings();
    std::int64_t unread = 0;
    std::int64_t stored = 0;
    std::int64_t capped = 0;
    std::int64_t bytes = 0;
    bool counted = true;
    bool measured = true;
    for (const ListInfo& list : user.lists) {
        unread += list.count.value_or(0);
        stored += list.exists && !list.isUserMarker() ? 1 : 0;
        capped += list.count >= settings.cap ? 1 : 0;
        bytes += list.estimatedBytes;
        counted = counted && list.count;
        measured = measured && (list.bytes || !list.exists);
    }
    unread_->setFigure((counted ? "" : "≥ ") + countText(unread),
                       stored == 0 && user.unsearched ? tr("not every shard could be searched")
                       : bytes == 0                   ? tr("nothing is stored for this name")
                       : capped > 0                   ? tr("%1 at %2")
                                          .arg(qs(PLURAL("badgeCount", "%n badge", "%n badges")(capped)),
                                               qs(settings.badge(settings.cap)))
                                    : tr("over all types"));
    lists_->setFigure(countText(stored),
                      tr("of %1").arg(qs(PLURAL("typeCount", "%n type", "%n types")(
                          std::ssize(user.lists) - std::ranges::count_if(user.lists, &ListInfo::isUserMarker)))));
    memory_->setFigure((measured ? "" : "≈ ") + bytesText(bytes),
                       measured ? tr("in all lists") : tr("estimated: MEMORY is denied"));
    if (user.pin) {
        pin_->showMessage(Tone::Info,
                          tr("Pinned to %1: this user's new lists start in that scheme, whatever the fleet's default.")
                              .arg(qs(schemeNames(*user.pin))),
                          session_.readOnly() ? Offer{} : Offer{tr("Unpin"), [this] { unpin(); }});
    } else {
        pin_->hide();
    }
}

/// An empty page cannot tell a user who has read everything from one whose lists were lost.
void UserPage::presentHome(const UserInfo& user) {
    if (std::ranges::any_of(user.lists, &ListInfo::exists)) {
        locating_.cancel();
        home_->hide();
        return;
    }
    locating_.start([operations = session_.operations(), name = user_](const auto&) { return operations.homeOf(name); },
                    [this](const Result<std::optional<ops::UserHome>>& found) {
                        if (const auto home = found.ok() ? found.value() : std::nullopt) {
                            home_->showMessage(home->mayHaveLost ? Tone::Warning : Tone::Info, qs(home->text));
                        }
                    });
}

void UserPage::presentFailure(const Error& error) {
    const Offer retry{tr("Try again"), [this] { refresh(); }};
    if (readAt_) {
        stale_->showMessage(Tone::Critical,
                            tr("Stale: these lists are from %1. %2").arg(timeText(*readAt_), sentence(error.phrase())),
                            retry);
    } else {
        view_->showFailed(tr("The user could not be read"), sentence(error.phrase()),
                          error.kind() == ErrorKind::InvalidInput ? Offer{} : retry);
    }
}

const ListInfo* UserPage::current() const {
    const std::vector<int> rows = table_->selectedRows();
    return rows.empty() ? nullptr : &model_->at(rows.front());
}

void UserPage::presentCurrent(bool afresh) {
    const ListInfo* list = current();
    const bool isList = list != nullptr && !list->isUserMarker();
    explain_->setEnabled(isList);
    listActions_->setEnabled(isList && list->exists);
    listActions_->setHidden(session_.spec().config.shape().has_value());
    if (list != nullptr) {
        wantedType_ = list->id.type;
        detail_->setList(*list, afresh);
    }
}

void UserPage::unpin() {
    unpinning_.start([operations = session_.operations(), user = user_](const auto&) { return operations.unpin(user); },
                     [this](const Result<bool>& outcome) {
                         if (outcome.ok()) {
                             refresh();
                         } else {
                             refusal_->showMessage(
                                 Tone::Critical,
                                 tr("The pin was not removed. %1").arg(sentence(outcome.error().phrase())),
                                 {tr("Dismiss"), [this] { refusal_->hide(); }});
                         }
                     });
}

} // namespace unread::ui
