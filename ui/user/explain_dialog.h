#pragma once

#include "ops/operations/explain.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/table_model.h"

#include <QTimer>

class QPlainTextEdit;

namespace unread::ui {

class Banner;
class Session;
class Stat;
class StateView;

/// Holds one list against the ids that the database has as unread, and corrects it.
class ExplainDialog : public Dialog {
    Q_OBJECT

public:
    ExplainDialog(Session& session, ListId list, QWidget* parent);

private:
    enum class Standing : std::uint8_t { Missing, Extra, Counted };
    using IdRow = std::pair<std::string, Standing>;

    [[nodiscard]] RowModel<IdRow>* makeModel();
    void offer(const std::vector<ops::Correction>& corrections);
    void askDatabase();
    void compare();
    void present(const ops::Explanation& explanation, const ops::IdComparison& ids);
    void confirm(const ops::Correction& correction);
    void correct(const ops::Correction& correction, const std::string& reason);

    Session& session_;
    ListId list_;
    QPlainTextEdit* pasted_;
    Banner* verdict_;
    Banner* outcome_;
    std::array<Stat*, 3> figures_;
    Label* notes_;
    RowModel<IdRow>* model_;
    StateView* view_ = nullptr;
    std::array<QPushButton*, 3> fixes_; ///< By Correction::Kind.
    std::vector<ops::Correction> offered_;
    QTimer typing_;
    ops::LatestTask comparing_{this};
    ops::LatestTask correcting_{this};
};

} // namespace unread::ui
