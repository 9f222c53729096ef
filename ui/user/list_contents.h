#pragma once

#include "ops/support/async.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table_model.h"
#include "unread/list_reader.h"

namespace unread::ui {

class FilterPicture;
class Session;
class TimeLine;

/// What a list remembers: a filter's bits, a set's members a page at a time, a packed entry's days, a timed list's
/// time line, or why there is nothing to see.
class ListContents : public QWidget {
    Q_OBJECT

public:
    explicit ListContents(Session& session);

    /// Given the same list again, it keeps the members that were paged in unless `afresh`.
    void setList(const ListInfo& list, bool afresh);
    [[nodiscard]] FilterPicture& picture() const { return *picture_; }

private:
    [[nodiscard]] redis::Node* foundOn() const { return list_.misplaced ? list_.node : nullptr; }
    void showPane(QWidget* pane);
    void readFilter();
    void readEntry();
    void readMembers(const std::string& cursor);
    void presentMembers();
    void showFailure(const Error& error);

    Session& session_;
    ListInfo list_;
    FilterPicture* picture_;
    RowModel<std::string>* members_;
    Label* memberCount_;
    QPushButton* more_;
    QWidget* membersPane_;
    RowModel<PackedDay>* days_;
    QWidget* daysPane_;
    TimeLine* timeLine_;
    StateView* view_;
    std::optional<std::string> nextCursor_;
    ops::LatestTask reading_{this};
};

} // namespace unread::ui
