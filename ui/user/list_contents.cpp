#include "ui/user/list_contents.h"

#include "ui/session/session.h"
#include "ui/user/filter_picture.h"
#include "ui/user/time_line.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QDateTime>

namespace unread::ui {
namespace {

constexpr std::size_t membersInAPage = 200;
constexpr std::size_t mostMembersShown = 5000;

RowModel<PackedDay>* makeDayModel(QObject* parent) {
    using Day = const PackedDay&;
    const auto begins = [](Day day) {
        const QDateTime local = QDateTime::fromMSecsSinceEpoch(unixMillis(day.begins));
        return Cell{local.toString("MM-dd HH:mm"), static_cast<double>(unixMillis(day.begins))};
    };
    return new RowModel<PackedDay>(
        {{{ListContents::tr("Day from")}, begins},
         {{ListContents::tr("Ids"), 56, Qt::AlignRight}, [](Day day) { return countCell(day.ids); }},
         {{ListContents::tr("Forgotten"), 84, Qt::AlignRight}, [](Day day) { return countCell(day.carried); }},
         {{ListContents::tr("Expires in"), 104, Qt::AlignRight},
          [](Day day) { return spanCell(day.expires - systemTime()); }}},
        parent);
}

} // namespace

ListContents::ListContents(Session& session)
    : session_(session), picture_(new FilterPicture),
      members_(new RowModel<std::string>({{{tr("Id")},
                                           [encoding = session.spec().config.idEncoding()](const std::string& id) {
                                               return Cell{.text = ops::displayText(decoded(encoding, id).value_or(id)),
                                                           .style = TextStyle::Mono};
                                           }}},
                                         this, [](const std::string& id) { return ops::displayText(id); })),
      memberCount_(named(new ElidedLabel({}, TextStyle::Body, Color::Muted), "memberCount")),
      more_(makeButton(tr("Show more"), "moreMembers", ButtonRole::Link)),
      membersPane_(boxed(
          vbox({{new Table(members_, "members", tr("The set's members")), 1}, hbox({memberCount_, stretch(), more_})},
               space::xs))),
      days_(makeDayModel(this)),
      daysPane_(boxed(vbox(
          {{new Table(days_, "packedDays", tr("The entry, day by day")), 1},
           hintLabel(tr("Only fingerprints are kept. The ids cannot be listed from them, but you can ask about one."))},
          space::xs))),
      timeLine_(new TimeLine),
      view_(named(new StateView(boxed(vbox({picture_, membersPane_, daysPane_, timeLine_}))), "contentsState")) {
    setLayout(vbox({view_}));
    picture_->hide();
    daysPane_->hide();
    timeLine_->hide();
    connect(more_, &QPushButton::clicked, this, [this] { readMembers(*nextCursor_); });
}

void ListContents::setList(const ListInfo& list, bool afresh) {
    const ListInfo before = std::exchange(list_, list);
    const bool same = before.id == list.id && before.scheme == list.scheme && before.holdsIds == list.holdsIds;
    if (!same) {
        reading_.cancel();
        view_->showLoading({});
    }
    if (list.problem && !list.negativeCounter) {
        view_->showEmpty("warning", tr("Its contents cannot be read"));
    } else if (!list.exists) {
        view_->showEmpty("read", tr("Nothing unread"), tr("The next message starts a list."));
    } else if (list.fingerprints) {
        readEntry();
    } else if (!list.holdsIds && isShape(list.scheme)) {
        view_->showEmpty("info", tr("Only a count"), tr("The service keeps no ids, so a repeat counts again."));
    } else if (!list.holdsIds) {
        view_->showEmpty("clear", tr("No ids are remembered"),
                         tr("The count was kept when they were cleared, and goes on from there."));
    } else if (list.fillRatio) {
        readFilter();
    } else if (!same || afresh ||
               (before.setSize != list.setSize && !nextCursor_ && members_->rows().size() < membersInAPage)) {
        readMembers("0");
    } else {
        presentMembers();
    }
}

void ListContents::showPane(QWidget* pane) {
    for (QWidget* one : std::initializer_list<QWidget*>{picture_, membersPane_, daysPane_, timeLine_}) {
        one->setVisible(one == pane);
    }
    view_->showContent();
}

void ListContents::readEntry() {
    const auto read = [fleet = session_.fleet(), id = list_.id, node = foundOn()](const auto&) {
        return std::pair(ListReader(fleet->keyspace()).entry(id, node).value_or(Entry()), fleet->keyspace().now());
    };
    reading_.start(read, [this](Result<std::pair<Entry, Timestamp>> found) {
        if (!found.ok()) {
            return showFailure(found.error());
        }
        auto& [entry, now] = found.value();
        if (entry.timed) {
            timeLine_->setEntry(std::move(*entry.timed), now);
            showPane(timeLine_);
        } else {
            days_->setRows(entry.packed ? entry.packed->days : std::vector<PackedDay>());
            showPane(daysPane_);
        }
    });
}

void ListContents::readFilter() {
    reading_.start([fleet = session_.fleet(), id = list_.id,
                    node = foundOn()](const auto&) { return ListReader(fleet->keyspace()).filter(id, node); },
                   [this](Result<std::optional<BloomFilter>> filter) {
                       if (!filter.ok()) {
                           showFailure(filter.error());
                       } else if (!filter.value()) {
                           view_->showEmpty("clear", tr("The filter has just gone"));
                       } else {
                           picture_->setFilter(*std::move(filter).value());
                           showPane(picture_);
                       }
                   });
}

void ListContents::readMembers(const std::string& cursor) {
    reading_.start([fleet = session_.fleet(), id = list_.id, node = foundOn(), cursor](
                       const auto&) { return ListReader(fleet->keyspace()).members(id, cursor, membersInAPage, node); },
                   [this, first = cursor == "0"](const Result<MemberPage>& page) {
                       if (!page.ok()) {
                           return showFailure(page.error());
                       }
                       // A scan may give a member twice.
                       std::vector<std::string> all = first ? std::vector<std::string>() : members_->rows();
                       std::set<std::string> known(all.begin(), all.end());
                       std::ranges::copy_if(page.value().members, std::back_inserter(all),
                                            [&](const std::string& member) { return known.insert(member).second; });
                       members_->setRows(std::move(all));
                       nextCursor_ = page.value().next;
                       presentMembers();
                       showPane(membersPane_);
                   });
}

void ListContents::presentMembers() {
    const std::size_t shown = members_->rows().size();
    memberCount_->setText(
        tr("Showing %1 of %2").arg(countText(static_cast<std::int64_t>(shown)), countText(list_.setSize)));
    more_->setVisible(nextCursor_ && shown < mostMembersShown);
}

void ListContents::showFailure(const Error& error) {
    view_->showFailed(tr("Its contents could not be read"), sentence(error.phrase()),
                      {tr("Try again"), [this] { setList(ListInfo(list_), true); }});
}

} // namespace unread::ui
