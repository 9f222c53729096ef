#pragma once

#include "ops/operations/operations.h"
#include "ops/support/async.h"
#include "ui/session/page.h"
#include "ui/widgets/table_model.h"
#include "unread/list_reader.h"

#include <QTimer>

class QPushButton;

namespace unread::ui {

class Banner;
class ListActions;
class ListDetail;
class Session;
class Stat;
class StateView;
class Table;
class UserJobsView;

/// One user's lists, one of them up close. It reads them again every few seconds while it is on screen.
class UserPage : public Page {
    Q_OBJECT

public:
    explicit UserPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] std::vector<RowModel<ListInfo>::Column> columns() const;
    void showUser(const std::string& user, const std::string& type);
    void showTools(bool shown);
    void read(bool afresh);
    void askDatabase();
    void present(const UserInfo& user, bool afresh);
    void presentTotals(const UserInfo& user);
    void presentHome(const UserInfo& user);
    void presentFailure(const Error& error);
    void presentCurrent(bool afresh);
    [[nodiscard]] const ListInfo* current() const;
    void unpin();

    Session& session_;
    std::string user_;
    std::string wantedType_;                      ///< To select once the lists are there.
    std::optional<Timestamp> readAt_;             ///< Of what is shown.
    std::optional<Result<ops::UserTruth>> truth_; ///< Empty until the saved database has answered.
    SteadyClock::time_point askedAt_;
    Banner* stale_;
    Banner* refusal_;
    Banner* pin_;
    Banner* home_;
    Stat* unread_;
    Stat* lists_;
    Stat* memory_;
    RowModel<ListInfo>* model_;
    Table* table_;
    ListActions* userActions_;
    ListActions* listActions_;
    ListDetail* detail_;
    UserJobsView* jobs_;
    QPushButton* explain_;
    QPushButton* erase_;
    StateView* view_ = nullptr;
    QTimer ticker_;
    ops::LatestTask reading_{this};
    ops::LatestTask asking_{this};
    ops::LatestTask locating_{this};
    ops::LatestTask unpinning_{this};
};

} // namespace unread::ui
