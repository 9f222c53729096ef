#include "ui/users/census_model.h"

#include "ops/support/async.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/text.h"

#include <QScopedValueRollback>

namespace unread::ui {

CensusModel::CensusModel(QObject* parent)
    : TableModel({{tr("User")},
                  {tr("Type"), 110},
                  {tr("Scheme"), 110},
                  {tr("Badge"), 76, Qt::AlignRight},
                  {tr("Set size"), 90, Qt::AlignRight},
                  {tr("Filter fill"), 130, Qt::AlignRight},
                  {tr("Memory"), 100, Qt::AlignRight},
                  {tr("Expires in"), 110, Qt::AlignRight},
                  {tr("Instance")},
                  {tr("Lists"), 90, Qt::AlignRight},
                  {tr("Biggest list"), 220, Qt::AlignRight},
                  {tr("Unread"), 90, Qt::AlignRight},
                  {tr("Idle for"), 130, Qt::AlignRight}},
                 parent) {}

void CensusModel::setListing(std::shared_ptr<const CensusListing> listing, int rows) {
    const QScopedValueRollback changing(changing_, true);
    beginResetModel();
    ops::releaseInBackground(std::exchange(listing_, std::move(listing)));
    pagedIn_ = static_cast<int>(std::min<std::int64_t>(listed(), std::max(rows, pageRows)));
    endResetModel();
}

std::int64_t CensusModel::matching() const {
    return listing_ ? listing_->view.matching() : 0;
}

ops::ListRow CensusModel::at(int row) const {
    return listing_->census->table[listing_->view.rows.at(static_cast<std::size_t>(row))];
}

Cell CensusModel::cell(int row, int column) const {
    const ops::ListRow list = at(row);
    const Settings& settings = listing_->census->settings;
    const bool byUser = listing_->view.grouping == ops::Grouping::ByUser;
    const auto total = [&] {
        return ops::totalOf(*listing_->census, listing_->view, listing_->view.rows.at(static_cast<std::size_t>(row)));
    };
    switch (static_cast<ops::ListColumn>(column)) {
    case ops::ListColumn::User:
        return {ops::displayText(list.user)};
    case ops::ListColumn::Type:
        return {typeText(list.type)};
    case ops::ListColumn::Scheme:
        return ListCells::scheme(list);
    case ops::ListColumn::Count:
        return ListCells::badge(list, settings);
    case ops::ListColumn::Unread:
        return ListCells::unread(list, settings);
    case ops::ListColumn::Idle:
        return ListCells::idle(list, settings);
    case ops::ListColumn::SetSize:
        return countCell(list.setSize);
    case ops::ListColumn::FillRatio:
        return ListCells::fill(list, settings);
    case ops::ListColumn::Bytes:
        return ListCells::bytes({.estimatedBytes = byUser ? total().share.bytes : list.estimatedBytes,
                                 .bytesMeasured = list.bytesMeasured});
    case ops::ListColumn::Lists:
        return countCell(total().share.lists);
    case ops::ListColumn::Biggest:
        return {typeText(list.type) + " · " + ListCells::bytes(list).text};
    case ops::ListColumn::Ttl:
        return ListCells::lifetime(list);
    default:
        return ListCells::instance(list);
    }
}

int CensusModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : pagedIn_;
}

bool CensusModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && !changing_ && pagedIn_ < listed();
}

void CensusModel::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent)) {
        const QScopedValueRollback changing(changing_, true);
        const auto more = static_cast<int>(std::min<std::int64_t>(pageRows, listed() - pagedIn_));
        beginInsertRows({}, pagedIn_, pagedIn_ + more - 1);
        pagedIn_ += more;
        endInsertRows();
    }
}

} // namespace unread::ui
