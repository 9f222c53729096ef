#pragma once

#include "ops/keys/member_reader.h"
#include "ui/widgets/table.h"

namespace unread::ui {

using SharedMembers = std::shared_ptr<const std::vector<ops::Member>>;

/// Members in the order given, be they a page or millions.
class MemberTable : public Table {
public:
    explicit MemberTable(const QString& objectName);

    /// An empty heading hides the scores. The same members again keep their selection.
    void setMembers(SharedMembers members, const QString& scoreHeading);
    [[nodiscard]] std::vector<ops::Member> selectedMembers() const;

private:
    class Model;
    MemberTable(Model* model, const QString& objectName);

    Model* model_;
};

} // namespace unread::ui
