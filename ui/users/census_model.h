#pragma once

#include "ops/lists/census/census_query.h"
#include "ui/widgets/table_model.h"

namespace unread::ui {

/// The lists of a census that match a filter, or their users, in order.
struct CensusListing {
    std::shared_ptr<const ops::Census> census{};
    ops::Selection filter{};
    ops::ListOrder order{};
    ops::CensusView view{};
};

/// A listing of any length, of which the table has only the pages that were scrolled to. Its columns are those of
/// ops::ListColumn. It does not sort: a worker makes another listing.
class CensusModel : public TableModel {
    Q_OBJECT

public:
    static constexpr int pageRows = 500;

    explicit CensusModel(QObject* parent);

    /// Pages in at least `rows`.
    void setListing(std::shared_ptr<const CensusListing> listing, int rows = 0);
    /// Null at first.
    [[nodiscard]] const std::shared_ptr<const CensusListing>& listing() const { return listing_; }
    /// How many rows match, paged in or not.
    [[nodiscard]] std::int64_t matching() const;
    /// Whether all of the listing's rows are paged in, though more match.
    [[nodiscard]] bool needsLongerListing() const { return pagedIn_ == listed() && pagedIn_ < matching(); }
    /// By user: their biggest list.
    [[nodiscard]] ops::ListRow at(int row) const;

    [[nodiscard]] Cell cell(int row, int column) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

private:
    [[nodiscard]] std::int64_t listed() const { return listing_ ? std::ssize(listing_->view.rows) : 0; }

    std::shared_ptr<const CensusListing> listing_;
    int pagedIn_ = 0;
    bool changing_ = false;
};

} // namespace unread::ui
