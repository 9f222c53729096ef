#include "ui/users/list_browser.h"

#include "ui/session/session.h"
#include "ui/users/filter_bar.h"
#include "ui/users/list_actions.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace unread::ui {
namespace {

constexpr std::int64_t fewestRowsSorted = 20'000;

} // namespace

ListBrowser::ListBrowser(Session& session)
    : session_(session), filters_(new FilterBar),
      grouping_(named(new Segments({tr("By list"), tr("By user")}), "listGrouping", tr("Rows"))),
      model_(new CensusModel(this)), table_(new Table(model_, "listTable", tr("Lists"))),
      view_(named(new StateView(table_), "listTableState")), outcome_(new Banner("exportOutcome")),
      summary_(named(new ElidedLabel({}, TextStyle::Body, Color::Muted), "listSummary")),
      all_(makeButton(tr("Select all that match"), "selectAllMatching", ButtonRole::Link)),
      actions_(new ListActions(session, "lists", [this] { return chosen(); })),
      export_(makeButton(tr("Export…"), "exportLists", ButtonRole::Normal, "export")) {
    export_->setToolTip(tr("Save the selected rows, or else all that match, as CSV."));
    layout()->setContentsMargins(space::m, space::m, space::m, space::s);
    body()->addLayout(vbox({hbox({{filters_, 1}, grouping_}),
                            {view_, 1},
                            outcome_,
                            hbox({summary_, all_, stretch(), actions_, export_})}));
    using enum ops::ListColumn;
    QHeaderView* header = table_->horizontalHeader();
    for (int place = 0; const ops::ListColumn column : {User, Type, Scheme, Count, SetSize, Unread, FillRatio, Idle,
                                                        Bytes, Ttl, Lists, Biggest, Instance}) {
        header->moveSection(header->visualIndex(static_cast<int>(column)), place++);
    }
    regroup();
    connect(grouping_, &Segments::chosen, this, &ListBrowser::regroup);

    connect(table_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] {
        resorted_ = true;
        query();
    });
    connect(filters_, &FilterBar::changed, this, [this] {
        // What was chosen under another filter must not be acted on under this one.
        table_->clearSelection();
        allMatching_ = false;
        query();
    });
    connect(&session, &Session::censusChanged, this, [this] {
        filters_->offerChoices(*session_.census());
        chooseColumns();
        query();
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        allMatching_ = allMatching_ && selecting_;
        presentChoice();
    });
    connect(model_, &CensusModel::rowsInserted, this, [this] {
        if (allMatching_) {
            chooseAllMatching();
        }
        if (model_->needsLongerListing() && !querying_.running()) {
            query();
        }
    });
    connect(table_, &Table::activated, this, [this](const QModelIndex& index) {
        const ops::ListRow list = model_->at(index.row());
        Q_EMIT session_.requestUser(std::string(list.user), std::string(list.type));
    });
    connect(all_, &QPushButton::clicked, this, &ListBrowser::chooseAllMatching);
    connect(export_, &QPushButton::clicked, this, &ListBrowser::askWhereToExport);
    presentChoice();
}

bool ListBrowser::byUser() const {
    return grouping_->current() == 1;
}

void ListBrowser::chooseColumns() {
    using enum ops::ListColumn;
    const auto& census = session_.census();
    const ops::ListColumn first = !census || census->hasSets() ? SetSize : Unread;
    const ops::ListColumn second = !census || census->hasFilters() ? FillRatio : Idle;
    std::set<int> shown;
    for (const ops::ListColumn column :
         byUser() ? std::vector{User, Bytes, Lists, Biggest, Instance}
                  : std::vector{User, Type, Scheme, Count, first, second, Bytes, Ttl, Instance}) {
        shown.insert(static_cast<int>(column));
    }
    table_->showColumns(shown);
}

void ListBrowser::regroup() {
    allMatching_ = false;
    model_->setListing(nullptr);
    chooseColumns();
    table_->sortByColumn(static_cast<int>(ops::ListColumn::Bytes), Qt::DescendingOrder);
    view_->showLoading(tr("Sorting…"));
    query();
}

void ListBrowser::query() {
    if (!session_.census()) {
        return;
    }
    const QHeaderView& header = *table_->horizontalHeader();
    // The order of ten million rows would take 40 MB, and nobody scrolls that far.
    const auto rows = static_cast<std::size_t>(std::max(fewestRowsSorted, 4 * std::int64_t{model_->rowCount()}));
    const ops::ListOrder order{static_cast<ops::ListColumn>(header.sortIndicatorSection()),
                               header.sortIndicatorOrder() == Qt::DescendingOrder, rows,
                               byUser() ? ops::Grouping::ByUser : ops::Grouping::ByList};
    querying_.start(
        [census = session_.census(), filter = filters_->filter(), order](const std::stop_token& stop) {
            return std::make_shared<const CensusListing>(
                CensusListing{census, filter, order, ops::queryCensus(*census, filter, order, stop)});
        },
        [this](Result<std::shared_ptr<const CensusListing>> listing) {
            if (listing.ok()) {
                adopt(std::move(listing).value());
            } else {
                view_->showFailed(tr("The lists could not be filtered"), sentence(listing.error().phrase()));
            }
        });
    presentChoice();
}

void ListBrowser::adopt(std::shared_ptr<const CensusListing> listing) {
    const bool sameFilter = model_->listing() && model_->listing()->filter == listing->filter;
    const bool samePlace = !std::exchange(resorted_, false) && sameFilter;
    const int scrolled = samePlace ? table_->verticalScrollBar()->value() : 0;
    allMatching_ = allMatching_ && sameFilter;
    const std::vector<ListId> selected = allMatching_ ? std::vector<ListId>() : selectedLists();
    std::set<std::pair<std::string_view, std::string_view>> wanted;
    for (const ListId& list : selected) {
        wanted.emplace(list.user, byUser() ? std::string_view() : list.type);
    }

    const QScopedValueRollback selecting(selecting_, true);
    model_->setListing(std::move(listing), samePlace ? model_->rowCount() : 0);
    QItemSelection again;
    for (int row = 0; !wanted.empty() && row < model_->rowCount(); ++row) {
        if (const ops::ListRow list = model_->at(row);
            wanted.erase({list.user, byUser() ? std::string_view() : list.type}) > 0) {
            const int first = !again.isEmpty() && again.back().bottom() == row - 1 ? again.takeLast().top() : row;
            again.select(model_->index(first, 0), model_->index(row, model_->columnCount() - 1));
        }
    }
    table_->selectionModel()->select(again, QItemSelectionModel::ClearAndSelect);
    if (allMatching_) {
        table_->selectAll();
    }
    table_->doItemsLayout();
    table_->verticalScrollBar()->setValue(scrolled);

    if (model_->matching() > 0) {
        view_->showContent();
    } else {
        view_->showEmpty("filter", tr("No list matches"), {},
                         {tr("Clear filters"), [this] { filters_->setFilter({}); }});
    }
    presentChoice();
}

void ListBrowser::chooseAllMatching() {
    const QScopedValueRollback selecting(selecting_, true);
    allMatching_ = true;
    table_->selectAll();
    presentChoice();
}

std::vector<ListId> ListBrowser::selectedLists() const {
    std::vector<ListId> lists;
    for (const int row : table_->selectedRows()) {
        const ops::ListRow list = model_->at(row);
        lists.push_back({std::string(list.user), std::string(list.type)});
    }
    return lists;
}

ops::Selection ListBrowser::chosen() const {
    if (allMatching_) {
        return model_->listing()->filter;
    }
    if (!byUser()) {
        return {.lists = selectedLists()};
    }
    // The job takes the lists that the rows add up: these users', as far as they match the filter.
    std::set<std::string> users;
    for (const ListId& biggest : selectedLists()) {
        users.insert(biggest.user);
    }
    ops::Selection selection = model_->listing()->filter;
    if (selection.lists.empty()) {
        selection.users = {users.begin(), users.end()};
        selection.userContains.clear();
    } else {
        std::erase_if(selection.lists, [&](const ListId& list) { return !users.contains(list.user); });
    }
    return selection;
}

void ListBrowser::presentChoice() {
    const auto& listing = model_->listing();
    const std::vector<int> rows = table_->selectedRows();
    const std::int64_t selected = std::ssize(rows);
    // A job finds a named list where the ring looks, and so would change that one instead.
    const bool misplaced =
        !allMatching_ && std::ranges::any_of(rows, [this](int row) { return model_->at(row).misplaced; });
    const bool settled = listing && !querying_.running();
    // An empty selection means every list to a job, so without rows there must be no way to ask for one.
    actions_->setApplicable(selected > 0 && !misplaced && listing && listing->filter == filters_->filter());
    export_->setEnabled(settled && model_->matching() > 0 && !exporting_.running());
    all_->setVisible(listing && model_->matching() > 0 && !allMatching_);
    all_->setEnabled(listing && listing->filter == filters_->filter());
    if (!settled) {
        summary_->setText(listing ? tr("Sorting and filtering…") : QString());
        return;
    }
    const QString lists = qs((byUser() ? words::userCount : words::listCount)(model_->matching()));
    if (allMatching_) {
        summary_->setText(listing->census->complete()
                              ? tr("All %1 that match are selected").arg(lists)
                              : tr("All that match are selected: %1, and any not yet seen").arg(lists));
    } else if (misplaced) {
        summary_->setText(tr("A selected list is on the wrong shard. To change it, filter by its instance and select "
                             "all that match."));
    } else if (selected > 0) {
        summary_->setText(tr("%1 of %2 selected").arg(countText(selected), lists));
    } else {
        summary_->setText(tr("%1 of %2, %3")
                              .arg(qs(words::listCount(listing->view.lists)), qs(words::userCount(listing->view.users)),
                                   bytesText(listing->view.bytes)));
    }
}

void ListBrowser::askWhereToExport() {
    chooseFileToSave(this, tr("Export lists"), byUser() ? "users.csv" : "lists.csv",
                     [this](const QString& path) { exportTo(path); });
}

void ListBrowser::exportTo(const QString& path) {
    const auto listing = model_->listing();
    std::vector<ops::ListTable::Index> picked;
    for (const int row : allMatching_ ? std::vector<int>() : table_->selectedRows()) {
        picked.push_back(listing->view.rows.at(static_cast<std::size_t>(row)));
    }
    const auto finish = [this] {
        exporting_.cancel();
        outcome_->hide();
        presentChoice();
    };
    outcome_->showMessage(Tone::Info, tr("Writing %1…").arg(path), {tr("Cancel"), finish});
    exporting_.start(
        [listing, picked, path](const std::stop_token& stop) {
            const ops::ListOrder ofAll{listing->order.column, listing->order.descending, SIZE_MAX,
                                       listing->order.grouping};
            auto rows = picked;
            if (rows.empty()) {
                rows = ops::queryCensus(*listing->census, listing->filter, ofAll, stop).rows;
            }
            ops::exportCensus(*listing->census, listing->view, rows, path, stop);
            return std::ssize(rows);
        },
        [this, path, finish, whole = listing->census->complete(),
         count = byUser() ? words::userCount : words::listCount](const auto& written) {
            const QString wrote =
                whole ? tr("Wrote %1 to %2") : tr("Wrote %1 to %2. The census is not complete, so the fleet has more.");
            outcome_->showMessage(!written.ok() ? Tone::Critical
                                  : whole       ? Tone::Good
                                                : Tone::Warning,
                                  written.ok() ? wrote.arg(qs(count(written.value())), path)
                                               : sentence(written.error().phrase()),
                                  {tr("Dismiss"), finish});
            presentChoice();
        });
    presentChoice();
}

} // namespace unread::ui
