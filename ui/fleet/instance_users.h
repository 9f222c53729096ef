#pragma once

#include "ops/lists/census/census_query.h"
#include "ops/support/async.h"
#include "ui/widgets/table.h"

namespace unread::ui {

class Session;
class StateView;

/// Who fills one instance: its biggest users, from the session's census.
class InstanceUsers : public QWidget {
    Q_OBJECT

public:
    explicit InstanceUsers(Session& session);

    void setInstance(const std::string& address);

private:
    [[nodiscard]] std::vector<RowModel<ops::UserTotal>::Column> columns() const;
    void reload();

    Session& session_;
    std::string address_;
    std::int64_t allBytes_ = 0; ///< Of the instance's lists.
    RowModel<ops::UserTotal>* model_;
    StateView* view_;
    ops::LatestTask ranking_{this};
};

} // namespace unread::ui
