#pragma once

#include "ops/support/async.h"
#include "ui/users/census_model.h"
#include "ui/widgets/card.h"

class QPushButton;

namespace unread::ui {

class Banner;
class FilterBar;
class ListActions;
class Segments;
class Session;
class StateView;
class Table;

/// The table of a census's lists or users, with its filters above and what can be done to the chosen lists below.
class ListBrowser : public Card {
    Q_OBJECT

public:
    explicit ListBrowser(Session& session);

    [[nodiscard]] FilterBar& filters() const { return *filters_; }

private:
    [[nodiscard]] bool byUser() const;
    /// A column that cannot apply to the fleet's schemes gives its place to one that does.
    void chooseColumns();
    void regroup();
    void query();
    void adopt(std::shared_ptr<const CensusListing> listing);
    void chooseAllMatching();
    [[nodiscard]] std::vector<ListId> selectedLists() const;
    [[nodiscard]] ops::Selection chosen() const;
    void presentChoice();
    void askWhereToExport();
    void exportTo(const QString& path);

    Session& session_;
    FilterBar* filters_;
    Segments* grouping_;
    CensusModel* model_;
    Table* table_;
    StateView* view_;
    Banner* outcome_;
    Label* summary_;
    QPushButton* all_;
    ListActions* actions_;
    QPushButton* export_;
    bool allMatching_ = false;
    bool selecting_ = false; ///< The selection is being changed by this class, not by the user.
    bool resorted_ = false;
    ops::LatestTask querying_{this};
    ops::LatestTask exporting_{this};
};

} // namespace unread::ui
