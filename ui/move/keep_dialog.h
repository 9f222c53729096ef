#pragma once

#include "ops/jobs/move/arbiter.h"
#include "ui/widgets/dialog.h"

namespace unread::ui {

class Segments;

/// Asks which copy a repair should keep of lists for which neither fleet is known to be whole.
class KeepDialog : public Dialog {
    Q_OBJECT

public:
    /// `lists` is such as "3 lists".
    KeepDialog(const QString& lists, const std::vector<Phrase>& doubts, QWidget* parent);

    [[nodiscard]] ops::Keep choice() const;

private:
    Segments* choice_;
};

} // namespace unread::ui
