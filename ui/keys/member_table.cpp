#include "ui/keys/member_table.h"

#include "ops/support/async.h"
#include "ui/keys/exact_text.h"
#include "ui/widgets/text.h"

#include <QHeaderView>

namespace unread::ui {

class MemberTable::Model : public TableModel {
public:
    Model() : TableModel({{tr("Member")}, {{}, 140, Qt::AlignRight}}, nullptr) {}

    void set(SharedMembers members, const QString& scoreHeading) {
        constexpr std::size_t mostCompared = 10'000;
        if (members->size() <= mostCompared && *members == *members_ && scoreHeading == scoreHeading_) {
            return;
        }
        beginResetModel();
        // Freeing millions of members takes too long for this thread.
        ops::runInBackground([old = std::exchange(members_, std::move(members))] {});
        scoreHeading_ = scoreHeading;
        endResetModel();
    }

    [[nodiscard]] const ops::Member& at(int row) const { return members_->at(static_cast<std::size_t>(row)); }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(members_->size());
    }

    /// Without scores there is one column, so that a copied row is just its member.
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : scoreHeading_.isEmpty() ? 1 : 2;
    }

    [[nodiscard]] Cell cell(int row, int column) const override {
        return column == 0 ? exactCell(at(row).bytes) : Cell{qs(ops::formatScore(at(row).score))};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const bool score = section == 1 && orientation == Qt::Horizontal && role == Qt::DisplayRole;
        return score ? scoreHeading_ : TableModel::headerData(section, orientation, role);
    }

private:
    SharedMembers members_ = std::make_shared<std::vector<ops::Member>>();
    QString scoreHeading_;
};

MemberTable::MemberTable(const QString& objectName) : MemberTable(new Model, objectName) {}

MemberTable::MemberTable(Model* model, const QString& objectName)
    : Table(model, objectName, tr("Members")), model_(model) {
    model->setParent(this);
    setSortingEnabled(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionsClickable(false);
}

void MemberTable::setMembers(SharedMembers members, const QString& scoreHeading) {
    model_->set(std::move(members), scoreHeading);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    if (!scoreHeading.isEmpty()) {
        horizontalHeader()->setSectionResizeMode(1, QHeaderView::Fixed);
        setColumnWidth(1, model_->headings().back().width);
    }
}

std::vector<ops::Member> MemberTable::selectedMembers() const {
    std::vector<ops::Member> members;
    for (const int row : selectedRows()) {
        members.push_back(model_->at(row));
    }
    return members;
}

} // namespace unread::ui
